import { type AggregateOptions, FittedJob, type Summary, type TaskLabel } from "#full";

/** A file's bytes, or its text. */
export type FileContents = Uint8Array | ArrayBuffer | string;

export interface AggregateRequest extends Partial<AggregateOptions> {
  /** A file of known labels, used in the fit. */
  gold?: FileContents;
  /** A file of known labels, used only to score. */
  truth?: FileContents;
}

export interface AggregateResult extends Summary {
  /** Each task's label, in the natural order of the ids. */
  labels: TaskLabel[];
  /** What `crowdphase aggregate` prints. */
  csv: string;
  /** The options that repeat this run. */
  settings: AggregateOptions;
}

function bytesOf(contents: FileContents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (ArrayBuffer.isView(contents)) return contents;
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  throw new TypeError("Give a file's contents as a Uint8Array, an ArrayBuffer or a string.");
}

/** Reads a label file of any shape, and infers each task's label. */
export function aggregate(file: FileContents, request: AggregateRequest = {}): AggregateResult {
  const { gold, truth, ...options } = request;
  const known = [gold, truth].map((contents) => (contents == null ? undefined : bytesOf(contents)));
  const job = new FittedJob(bytesOf(file), options, known[0], known[1]);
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
