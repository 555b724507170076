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

function labelsOf(job: FittedJob, { tasks, classes }: Summary): TaskLabel[] {
  const [ids, figures] = [job.taskIds(), job.labelFigures()];
  // Copies of one array of floats are the cheapest arrays to make.
  const blank = classes.map(() => Number.NaN);
  const labels = new Array<TaskLabel>(tasks);
  let [at, end] = [0, 0];
  const next = (): number => figures[at++] ?? Number.NaN;
  for (let task = 0; task < tasks; task++) {
    const start = end;
    end += next();
    const row = {
      task: ids.slice(start, end),
      label: classes[next()] ?? null,
      confidence: next(),
      tie: next() === 1,
      answers: next() | 0,
      unvoted: next() === 1,
      probabilities: blank.slice(),
    };
    for (let place = 0; place < blank.length; place++) row.probabilities[place] = next();
    labels[task] = row;
  }
  return labels;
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
