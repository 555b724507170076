import "./simulate.css";
import type { VNode } from "preact";
import { linearScale } from "../controls/scales";
import { Section } from "../controls/section";
import { Segmented } from "../controls/segmented";
import { Slider } from "../controls/slider";
import { MorePriors } from "../crowd/priors";
import { crowd } from "../crowd/settings";
import { CrowdSliders, type SliderName } from "../crowd/sliders";
import { Assumptions, MethodChoice, Revealed } from "./conditions";
import { EXAMPLES } from "./examples";
import { InstanceFields, MoreInstance } from "./instance";
import { RunStage } from "./run-stage";
import { conditions, instance, isRegular, race, sweep, sweepChart, swept, tab } from "./settings";
import { SweepFields } from "./sweep-fields";
import { SweepStage } from "./sweep-stage";

export const settings = [tab, crowd, instance, conditions, race, sweep, sweepChart];

const STRENGTH = linearScale(0.01, 1, 0.01);

/** The sliders that have an effect: not one that is swept, or that other settings decide. */
function usedSliders(): (SliderName | "n")[] {
  const over = swept();
  const regular = instance.value.per_task !== null || isRegular(over);
  const scale = instance.value.n === null ? "delta" : "n";
  const unused = {
    mu: over === "mu",
    lambda: over === "adversaries",
    beta: false,
    alpha: regular || over === "alpha",
    [scale]: over === "delta" || over === "n",
  };
  return (["mu", "lambda", "beta", "alpha", scale] as const).filter((name) => !unused[name]);
}

export function View(): VNode {
  const [shown, sliders] = [tab.value.tab, usedSliders()];
  const { method, rivals } = race.value;
  return (
    <div class="simulate workbench">
      <div class="intro">
        <Segmented
          label="What to simulate"
          options={{ run: "Watch one run", sweep: "Sweep a setting" }}
          value={shown}
          onChange={(shown) => tab.set({ tab: shown })}
        />
      </div>
      {shown === "run" ? <RunStage /> : <SweepStage />}
      <div class="side">
        {shown === "sweep" && <SweepFields />}
        <div class="controls">
          <CrowdSliders only={sliders.filter((name) => name !== "n")} />
          <div class="sliders">
            {sliders.includes("n") && (
              <Slider
                symbol="n"
                name="strength of the workers"
                help="A worker of reliability θ is right with probability (1 + √n·θ)/2."
                value={instance.value.n ?? 1}
                scale={STRENGTH}
                onChange={instance.entry("n")}
              />
            )}
            <Revealed />
          </div>
        </div>
        <InstanceFields />
        <details>
          <summary>Things to try</summary>
          <ul class="examples">
            {Object.entries(EXAMPLES[shown]).map(([title, query]) => (
              <li key={title}>
                <a href={`#/simulate?${query}`}>{title}</a>
              </li>
            ))}
          </ul>
        </details>
        {shown === "run" && (
          <Section title="Race other methods" inUse={rivals.length > 0}>
            <MethodChoice
              label="Rivals"
              chosen={rivals}
              always={method}
              onChange={(rivals) => race.set({ rivals })}
            />
          </Section>
        )}
        <Assumptions />
        <MoreInstance />
        <MorePriors />
      </div>
    </div>
  );
}
