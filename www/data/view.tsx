import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { JobProgress } from "#full";
import { Progress } from "../controls/progress";
import { fullModule } from "../engine/core";
import "./data.css";
import "./table.css";
import { Intake, useDropAndPaste } from "./intake";
import { HowRead, Outcome } from "./outcome";
import { ReadingChoices } from "./reading";
import { type Attempt, attempt, cancel, result } from "./session";
import { Tabs } from "./tabs";
import { Welcome } from "./welcome";

function Running({ progress }: { progress?: JobProgress }): VNode {
  const label =
    progress?.stage === "fitting" ? `Fitting, iteration ${progress.iterations + 1}` : "Reading";
  return (
    <div class="running">
      <Progress
        label={label}
        done={progress?.stage === "reading" ? progress.share : undefined}
        onCancel={cancel}
      />
    </div>
  );
}

function Failure({ error, source, preview }: Attempt): VNode {
  const earlier = result.value?.source;
  const isNewFile = source && source.labels !== earlier?.labels;
  const box = useRef<HTMLElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [error]);
  return (
    <section ref={box} class="failure stack" aria-label="Problem">
      <div class="notice">
        <p role="alert">
          {isNewFile && <strong>{source.labels.name}: </strong>}
          {error}
          {earlier && source && <span class="kept">The earlier result is still shown.</span>}
        </p>
        <button type="button" onClick={cancel}>
          {source && !isNewFile ? "Undo" : "Dismiss"}
        </button>
      </div>
      {isNewFile && (
        <details class="reading" open={preview && preview.columns.length > 1}>
          <summary>Choose how to read it</summary>
          <ReadingChoices source={source} preview={preview} />
        </details>
      )}
    </section>
  );
}

/** Apart from the rest, which would otherwise be drawn again at each step of progress. */
function Status(): VNode | null {
  const state = attempt.value;
  if (!state) return null;
  return state.error ? <Failure {...state} /> : <Running progress={state.progress} />;
}

export function View(): VNode {
  const shown = result.value;
  const hovering = useDropAndPaste();
  // The engine loads while a file is being chosen. A failure shows when it is needed.
  useEffect(() => void fullModule().catch(() => {}), []);
  return (
    <div class="page data" data-hovering={hovering || undefined}>
      <Intake name={shown?.source.labels.name} />
      <Status />
      {shown ? (
        <>
          <HowRead result={shown} />
          <Outcome result={shown} />
          <Tabs result={shown} />
        </>
      ) : (
        <Welcome />
      )}
    </div>
  );
}
