import { type AggregateOptions, checkFileSize, FittedJob, type JobProgress } from "#full";

/** All that a result follows from. A new object whenever any of it changes. */
export interface Source {
  labels: File;
  gold?: File;
  truth?: File;
  options: AggregateOptions;
}

/** In a worker: a file's bytes, unless there are too many. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(
      `“${file.name}” could not be read. It may be a folder, too large for this browser, or changed since it was chosen.`,
    );
  });
  return new Uint8Array(buffer);
}

/** In a worker: reads and fits. The same source always gives the same job. */
export async function fitSource(
  { labels, gold, truth, options }: Source,
  onProgress?: (progress: JobProgress) => void,
): Promise<FittedJob> {
  const known = await Promise.all([gold, truth].map((file) => file && bytesOf(file)));
  return new FittedJob(await bytesOf(labels), options, known[0], known[1], onProgress);
}
