import type { Remote } from "comlink";
import { Background } from "./background";

export interface Plan {
  jobs: number;
  /** How many jobs memory allows at once. */
  mostAtOnce: number;
}

/** A worker that can do any job of an order, or collect what others found. */
interface JobApi {
  plan(order: unknown): Plan | Promise<Plan>;
  run(job: number): unknown;
  record(job: number, found: unknown): void;
}

/**
 * Does an order's jobs on all cores, and records each in `collector`, which does none and so is
 * free to draw. A failure or `signal` ends every other worker at once.
 */
export async function shareJobs<Api extends JobApi>(
  collector: Background<Api>,
  order: Parameters<Api["plan"]>[0],
  signal: AbortSignal,
  onProgress: (done: number, jobs: number) => void,
): Promise<void> {
  signal.throwIfAborted();
  const collect = <Result>(work: (api: Remote<JobApi>) => Promise<Result>) =>
    collector.call((api) => work(api as unknown as Remote<JobApi>));
  const { jobs, mostAtOnce } = await collect(async (api) => api.plan(order));
  signal.throwIfAborted();
  const workers = Array.from(
    { length: Math.min(navigator.hardwareConcurrency, mostAtOnce, jobs) },
    () => new Background<JobApi>(collector.create, collector.wasm),
  );
  let [next, done] = [0, 0];
  const serve = async (worker: Background<JobApi>): Promise<void> => {
    await worker.call(async (api) => api.plan(order));
    while (next < jobs) {
      const job = next++;
      const found = await worker.call((api) => api.run(job));
      // Not awaited: the collector may still be tracing the theory's curves.
      collect((api) => api.record(job, found)).catch(() => {});
      onProgress(++done, jobs);
    }
  };
  const close = (): void => {
    for (const worker of workers) worker.close();
  };
  signal.addEventListener("abort", close);
  onProgress(done, jobs);
  await Promise.all(workers.map(serve)).finally(close);
}
