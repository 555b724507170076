import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { SweepRequest } from "#full";
import { Chart } from "../chart/chart";
import { Progress } from "../controls/progress";
import { Segmented } from "../controls/segmented";
import { useLatest } from "../engine/latest";
import { download } from "../shell/download";
import { messageOf } from "../shell/notices";
import { shareJobs } from "./pool";
import { sweepChart, sweepRequest } from "./settings";
import { delay, sentence, simulator, whole } from "./simulator";

/** How long the settings must rest before a sweep starts again. */
const REST_MS = 300;
/** The least time between two drawings of the points that stream in. */
const REDRAW_MS = 100;

interface Status {
  /** Absent until the sweep has been planned. */
  jobs?: number;
  done: number;
  ended?: "finished" | "cancelled";
  problem?: string;
}

/** Runs a sweep on all cores. One more worker collects the scores, so that drawing waits for no job. */
function useSweep(request: SweepRequest, logError: boolean) {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([request, attempt]);
  const collector = useMemo(simulator, [key]);
  const [reported, setStatus] = useState<Status & { key?: string }>({ done: 0 });
  const status: Status = reported.key === key ? reported : { done: 0 };
  const cancel = useRef(() => {});

  useEffect(() => {
    const controller = new AbortController();
    const state: Status = { done: 0 };
    const report = (changes: Partial<Status>) =>
      setStatus({ ...Object.assign(state, changes), key });
    const sweep = async (): Promise<void> => {
      await delay(REST_MS);
      controller.signal.throwIfAborted();
      const plan = await collector.call((api) => api.plan(request));
      report({ jobs: plan.jobs });
      const run = async (worker: typeof collector, job: number): Promise<void> => {
        const scores = await worker.call((api) => api.run(job));
        // Not awaited: the collector may still be tracing the theory's curves.
        collector.call((api) => api.record(job, scores)).catch(() => {});
        report({ done: state.done + 1 });
      };
      const prepare = (worker: typeof collector) => worker.call((api) => api.plan(request));
      await shareJobs({ ...plan, create: simulator, prepare, run }, controller.signal);
      report({ ended: "finished" });
    };
    sweep().catch((error) => controller.signal.aborted || report({ problem: messageOf(error) }));
    cancel.current = () => {
      controller.abort();
      report({ ended: "cancelled" });
    };
    return () => {
      controller.abort();
      collector.stop();
    };
  }, [key]);

  const drawn = useLatest(JSON.stringify([key, status.jobs, status.done, logError]), async () => {
    if (status.jobs === undefined) return undefined;
    const wait = delay(status.done > 0 ? REDRAW_MS : 0);
    return (await Promise.all([collector.call((api) => api.result(logError)), wait]))[0];
  });
  return { status, drawn, cancel: () => cancel.current(), again: () => setAttempt(attempt + 1) };
}

/** Points with error bars, streaming in over the theory's curves. */
export function SweepStage(): VNode {
  const { log_error } = sweepChart.value;
  const { status, drawn, cancel, again } = useSweep(sweepRequest(), log_error);
  const { jobs, done, ended } = status;
  const [problem, result] = [status.problem ?? drawn.error, drawn.value];
  if (problem) {
    return (
      <div class="stage">
        <p class="impasse" role="alert">
          {sentence(problem)}
        </p>
      </div>
    );
  }
  return (
    <div class="stage">
      <div class="transport controls">
        {ended ? (
          <div class="row">
            <span role="status">
              {ended === "finished" ? "Finished" : "Cancelled after"} {whole(done)} instances.
            </span>
            {ended === "cancelled" && (
              <button type="button" onClick={again}>
                Start again
              </button>
            )}
            <button
              type="button"
              disabled={!result || drawn.pending}
              onClick={() => download("sweep.csv", result?.csv ?? "")}
            >
              Download table
            </button>
          </div>
        ) : (
          <Progress
            label={jobs ? `${whole(done)} of ${whole(jobs)} instances` : "Starting"}
            done={jobs ? done / jobs : 0}
            onCancel={cancel}
          />
        )}
      </div>
      <div class="charts alone">
        <Chart id="sweep" title="Sweep" plot={result?.plot} hint="Bars: one standard error">
          <Segmented
            label="Scale"
            options={{ log: "log" }}
            value={log_error ? "log" : null}
            onChange={() => sweepChart.set({ log_error: !log_error })}
          />
        </Chart>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
      <section class="notes help" aria-label="Notes" tabIndex={0}>
        {result?.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </section>
    </div>
  );
}
