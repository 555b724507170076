import type { VNode } from "preact";
import type { Run } from "./run";

/** Play or pause, step and reset. */
export function Transport({ run }: { run: Run }): VNode {
  const moving = run.playing.value && !run.finished;
  const disabled = run.impasse.value !== undefined;
  return (
    <fieldset class="row" aria-label="Run" disabled={disabled}>
      <button
        type="button"
        class="primary"
        style={{ minWidth: "4.6rem" }}
        onClick={() => (moving ? run.pause() : run.play())}
      >
        {moving ? "Pause" : run.finished ? "Replay" : "Play"}
      </button>
      <button type="button" disabled={run.finished} onClick={() => run.step()}>
        Step
      </button>
      <button type="button" onClick={() => run.reset()}>
        Reset
      </button>
    </fieldset>
  );
}
