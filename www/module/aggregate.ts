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

function labelsOf(job: FittedJob, classes: string[]): TaskLabel[] {
  const figures = job.labelFigures();
  let at = 0;
  const next = (): number => figures[at++] ?? Number.NaN;
  return job.taskIds().map((task) => ({
    task,
    label: classes[next()] ?? null,
    confidence: next(),
    tie: next() === 1,
    answers: next(),
    unvoted: next() === 1,
    probabilities: classes.map(next),
  }));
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
      labels: labelsOf(job, summary.classes),
      settings: JSON.parse(job.settingsJson()),
      ...(csv && { csv: new TextDecoder().decode(job.labelsCsv()) }),
    };
  } finally {
    job.free();
  }
}
