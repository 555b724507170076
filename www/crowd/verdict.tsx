import type { VNode } from "preact";
import type { Overview, Phase } from "#core";
import { capitalised } from "../shell/format";

export function PhaseBadge({ phase }: { phase: Phase }): VNode {
  return <strong class={`phase ${phase}`}>{capitalised(phase)}</strong>;
}

/** Which phase this is, and what that costs. */
export function Verdict({ overview: { solution, verdict } }: { overview: Overview }): VNode {
  return (
    <p class="verdict" role="status">
      <PhaseBadge phase={solution.phase} /> <span>{verdict}</span>
    </p>
  );
}
