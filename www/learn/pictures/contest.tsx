import type { VNode } from "preact";
import type { ContestDemo } from "#core";
import { Chart } from "../../chart/chart";
import { at, percent } from "../numbers";
import { curtained } from "../plots";

/** The errors of a contest, curtained beyond `upTo`, beside what sets the cases apart. */
export function Contest({ demo, upTo }: { demo?: ContestDemo; upTo: number | null }): VNode {
  const plot = demo && (upTo === null ? demo.plot : curtained(demo.plot, demo.plot.x.min, upTo));
  return (
    <>
      {demo?.aside && <Chart id="model" plot={demo.aside} />}
      <Chart id="error" title="Label error" plot={plot} />
    </>
  );
}

/** Each method's error in one case, as text. */
export function scores({ errors }: ContestDemo, index: number): string[] {
  return at(errors, index).map((error) => percent(error, 1));
}
