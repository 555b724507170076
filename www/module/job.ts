import { type AggregateOptions, FittedJob } from "#full";

/** A file's bytes, or its text. */
export type FileContents = Uint8Array | ArrayBuffer | string;

export interface AggregateRequest extends Partial<AggregateOptions> {
  /** A file of known labels, used in the fit. */
  gold?: FileContents;
  /** A file of known labels, used only to score. */
  truth?: FileContents;
}

export function bytesOf(contents: FileContents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (ArrayBuffer.isView(contents)) return contents;
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  throw new TypeError("Give a file's contents as a Uint8Array, an ArrayBuffer or a string.");
}

/** Reads and fits a label file. The caller frees the job. */
export function fitJob(file: FileContents, request: AggregateRequest): FittedJob {
  const { gold, truth, ...options } = request;
  const known = [gold, truth].map((contents) => (contents == null ? undefined : bytesOf(contents)));
  try {
    return new FittedJob(bytesOf(file), options, known[0], known[1]);
  } catch (cause) {
    if (!(cause instanceof Error && cause.name === "RuntimeError")) throw cause;
    throw new Error(
      "The fit stopped, most likely for lack of memory. WebAssembly has at most 4 GB; the command line has no such limit.",
      { cause },
    );
  }
}
