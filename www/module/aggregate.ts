import type { AggregateOptions, Summary, TaskLabel } from "#full";
import { type AggregateRequest, type FileContents, fitJob } from "./job.js";

export type { AggregateRequest, FileContents };

export interface AggregateResult extends Summary {
  /** Each task's label, in the natural order of the ids. */
  labels: TaskLabel[];
  /** What `crowdphase aggregate` prints. */
  csv: string;
  /** The options that repeat this run. */
  settings: AggregateOptions;
}

/** Reads a label file of any shape, and infers each task's label. */
export function aggregate(file: FileContents, request: AggregateRequest = {}): AggregateResult {
  const job = fitJob(file, request);
  try {
    return {
      ...job.summary(),
      labels: job.labels(),
      csv: new TextDecoder().decode(job.labelsCsv()),
      settings: JSON.parse(job.settingsJson()),
    };
  } finally {
    job.free();
  }
}
