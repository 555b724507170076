import type { VNode } from "preact";
import type { Overview } from "#core";

/** Which phase this is, and what that costs. */
export function Verdict({ overview: { solution, verdict } }: { overview: Overview }): VNode {
  const { phase } = solution;
  return (
    <p class="verdict" role="status">
      <strong class={`phase ${phase}`}>{phase.charAt(0).toUpperCase() + phase.slice(1)}</strong>{" "}
      <span>{verdict}</span>
    </p>
  );
}
