import type { AggregateOptions, FittedJob, Summary, TaskLabel } from "#full";
import { type AggregateRequest, type FileContents, fitJob } from "./job.js";

export type { AggregateRequest, FileContents };

export interface AggregateResult extends Summary {
  /** Each task's label, in the natural order of the ids. */
  labels: TaskLabel[];
  /** What `crowdphase aggregate` prints, if `csv` was asked for. */
  csv?: string;
  /** The options that repeat this run. */
  settings: AggregateOptions;
}

/** Tasks cross from WebAssembly this many at a time, so that their figures stay in the cache. */
const BATCH = 2048;

function labelsOf(job: FittedJob, { tasks, classes }: Summary): TaskLabel[] {
  const labels = new Array<TaskLabel>(tasks);
  for (let from = 0; from < tasks; from += BATCH) {
    fill(labels, job, classes, from, Math.min(from + BATCH, tasks));
  }
  return labels;
}

const figure = (figures: Float64Array, at: number): number => figures[at] ?? Number.NaN;

function fill(labels: TaskLabel[], job: FittedJob, classes: string[], from: number, to: number) {
  const [ids, figures] = [job.taskIds(from, to), job.labelFigures(from, to)];
  // Copies of one array of floats are the cheapest arrays to make.
  const blank = classes.map(() => Number.NaN);
  for (let task = from, at = 0, end = 0; task < to; task++, at += 6 + blank.length) {
    const start = end;
    end += figure(figures, at);
    const row = {
      task: ids.slice(start, end),
      label: classes[figure(figures, at + 1)] ?? null,
      confidence: figure(figures, at + 2),
      tie: figures[at + 3] === 1,
      answers: figure(figures, at + 4) | 0,
      unvoted: figures[at + 5] === 1,
      probabilities: blank.slice(),
    };
    for (let place = 0; place < blank.length; place++) {
      row.probabilities[place] = figure(figures, at + 6 + place);
    }
    labels[task] = row;
  }
}

/** Reads a label file of any shape, and infers each task's label. */
export function aggregate(
  file: FileContents,
  { csv, ...request }: AggregateRequest & { csv?: boolean } = {},
): AggregateResult {
  const job = fitJob(file, request);
  try {
    const summary = job.summary();
    return {
      ...summary,
      labels: labelsOf(job, summary),
      settings: JSON.parse(job.settingsJson()),
      ...(csv && { csv: new TextDecoder().decode(job.labelsCsv()) }),
    };
  } finally {
    job.free();
  }
}
