import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Report, ReportRequest } from "#full";
import { Progress } from "../../controls/progress";
import { Background } from "../../engine/background";
import { fullModule } from "../../engine/core";
import { messageOf } from "../../shell/notices";
import { result } from "../session";
import type { Source } from "../source";
import type { Stage, StudyApi } from "./worker";

const engine = new Background<StudyApi>(
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  fullModule,
);
const finished = new WeakMap<Source, Map<ReportRequest, Report>>();

// The worker holds a copy of one job, and ends with it.
result.subscribe(() => engine.stop());

async function analyse(
  source: Source,
  request: ReportRequest,
  onStage: (stage: Stage) => void,
): Promise<void> {
  const report = await engine.call((api) => api.report(source, request), onStage);
  finished.set(source, (finished.get(source) ?? new Map()).set(request, report));
}

interface Props {
  source: Source;
  /** A constant: its identity finds the result again. */
  request: ReportRequest;
  children: (report: Report) => ComponentChildren;
}

/** Shows a report once it is ready. Leaving before then cancels it, so the next tab does not wait. */
export function Analysis({ source, request, children }: Props): VNode {
  const [state, setState] = useState<Stage & { stopped?: boolean }>({ label: "Working" });
  const [attempt, setAttempt] = useState(0);
  const report = finished.get(source)?.get(request);

  useEffect(() => {
    if (report) return;
    let running = true;
    setState({ label: "Working" });
    analyse(source, request, (stage) => running && setState(stage)).then(
      () => end("Done."),
      (error) => end(messageOf(error)),
    );
    function end(label: string): void {
      if (running) setState({ label, stopped: true });
      running = false;
    }
    return () => {
      if (running) engine.stop();
      running = false;
    };
  }, [source, request, attempt]);

  if (report) return <>{children(report)}</>;
  if (!state.stopped) {
    return (
      <div class="waiting">
        <Progress {...state} onCancel={() => engine.stop()} />
      </div>
    );
  }
  const retry = (): void => {
    engine.stop();
    setAttempt(attempt + 1);
  };
  return (
    <div class="row">
      <span role="alert">{state.label}</span>
      <button type="button" onClick={retry}>
        Start again
      </button>
    </div>
  );
}
