// The open file and its result. They outlive the view, so that a visit to another loses nothing.
import { batch, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { JobProgress, Preview, Summary } from "#full";
import { Background } from "../engine/background";
import { fullModule } from "../engine/core";
import { display } from "../shell/display";
import { messageOf } from "../shell/notices";
import type { Source } from "./source";
import type { DataApi } from "./worker";

export interface Result {
  /** Tells this result from every other. */
  id: number;
  source: Source;
  summary: Summary;
  /** The worker that holds the fitted job. */
  engine: Background<DataApi>;
}

/** A run that is under way, or has failed. */
export interface Attempt {
  source?: Source;
  progress?: JobProgress;
  error?: string;
  /** The top of the file that failed, if it has a table. */
  preview?: Preview;
}

export const result = signal<Result | null>(null);
export const attempt = signal<Attempt | null>(null);

let running: Background<DataApi> | undefined;
let runs = 0;

/** Drops the run that is under way, or the message of one that failed. */
export function cancel(): void {
  running?.close();
  running = undefined;
  attempt.value = null;
}

/**
 * Fits a source, which may first have to be made in the worker. Each run has a worker of its own:
 * the earlier result stays whole until this one succeeds, and then all its memory is given back.
 */
export async function run(
  from: Source | ((api: Remote<DataApi>) => Promise<Source>),
): Promise<void> {
  running?.close();
  const engine = new Background<DataApi>(
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    fullModule,
  );
  running = engine;
  // A chart shown alone would hide the progress, and any failure.
  display.set({ chart: "" });
  let source = typeof from === "function" ? undefined : from;
  const show = (state: Attempt): void => {
    if (running === engine) attempt.value = { source, ...state };
  };
  show({});
  try {
    const ready = typeof from === "function" ? await engine.call(from) : from;
    source = ready;
    const summary = await engine.call(
      (api) => api.fit(ready),
      (progress: JobProgress) => show({ progress }),
    );
    if (running !== engine) return;
    result.peek()?.engine.close();
    running = undefined;
    batch(() => {
      result.value = { id: ++runs, source: ready, summary, engine };
      attempt.value = null;
    });
  } catch (error) {
    const failed = running === engine ? source : undefined;
    const preview =
      failed && (await engine.call((api) => api.preview(failed)).catch(() => undefined));
    show({ error: messageOf(error), preview });
    engine.close();
    if (running === engine) running = undefined;
  }
}

/** The source that a result's controls show: the latest one asked for, if that is of the same file. */
export function wanted({ source }: Result): Source {
  const latest = attempt.value?.source;
  return latest?.labels === source.labels ? latest : source;
}

/** Runs again with some options changed, which makes it no longer a repeat of saved settings. */
export function change(source: Source, options: Source["options"]): void {
  run({ ...source, options: { ...source.options, record: undefined, ...options } });
}

export function fail(error: string): void {
  cancel();
  attempt.value = { error };
}
