// The open file and its result. They outlive the view, so that a visit to another loses nothing.
import { batch, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import type { JobProgress, Preview, Summary } from "#full";
import { Background } from "../engine/background";
import { fullModule } from "../engine/core";
import { download } from "../shell/download";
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
  running?.stop();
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
  running?.stop();
  const engine = new Background<DataApi>(
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    fullModule,
  );
  running = engine;
  let source = typeof from === "function" ? undefined : from;
  const show = (state: Attempt): void => {
    if (running === engine) attempt.value = { source, ...state };
  };
  show({});
  try {
    const ready = typeof from === "function" ? await engine.call(from) : from;
    source = ready;
    const report = proxy((progress: JobProgress) => show({ progress }));
    const summary = await engine.call((api) => api.fit(ready, report));
    if (running !== engine) return;
    result.peek()?.engine.stop();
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
    engine.stop();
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

export function applySettings(source: Source, file: File): void {
  run(async (api) => ({ ...source, options: await api.settings(file) }));
}

/** Opens files given together: the largest table holds the answers, and the next their true labels. */
export async function openFiles(files: File[]): Promise<void> {
  const json = files.find((file) => /\.json$/i.test(file.name));
  // Any other JSON is opened as a label file, for the advice on exporting it.
  const start =
    json &&
    (await json
      .slice(0, 40)
      .text()
      .catch(() => ""));
  const settings = start && /^\s*\{\s*"record":/.test(start) ? json : undefined;
  const [labels, truth, extra] = files
    .filter((file) => file !== settings)
    .sort((a, b) => b.size - a.size);
  const source = labels ? { labels, truth, options: {} } : result.peek()?.source;
  if (extra) fail("Open one label file at a time, with at most one file of true labels.");
  else if (!source) fail("These are saved settings. Open the label file first, and then them.");
  else if (settings) applySettings(source, settings);
  else run(source);
}

function fail(error: string): void {
  cancel();
  attempt.value = { error };
}

/** Saves something of a result, under a name made from its file's. */
export function save(
  { source, engine }: Result,
  ending: string,
  make: (api: Remote<DataApi>) => Promise<BlobPart>,
): void {
  const name = `${source.labels.name.replace(/\.[^.]*$/, "")}-${ending}`;
  const type = ending.endsWith(".json") ? "application/json" : "text/csv";
  engine.call(make).then(
    (content) => download(name, content, type),
    (error) => fail(messageOf(error)),
  );
}
