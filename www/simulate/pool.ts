import type { Background } from "../engine/background";

interface Work<Api> {
  jobs: number;
  /** How many jobs memory allows at once. */
  mostAtOnce: number;
  create(): Background<Api>;
  /** Readies a new worker for its jobs. */
  prepare(worker: Background<Api>): Promise<unknown>;
  run(worker: Background<Api>, job: number): Promise<unknown>;
}

/** Does jobs 0, 1, 2 and so on, on all cores. A failure or `signal` ends every worker at once. */
export async function shareJobs<Api>(work: Work<Api>, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const size = Math.min(navigator.hardwareConcurrency, work.mostAtOnce, work.jobs);
  const workers = Array.from({ length: size }, work.create);
  let next = 0;
  const stop = (): void => {
    next = work.jobs;
    for (const worker of workers) worker.stop();
  };
  const serve = async (worker: Background<Api>): Promise<void> => {
    await work.prepare(worker);
    while (next < work.jobs) await work.run(worker, next++);
  };
  signal.addEventListener("abort", stop);
  await Promise.all(workers.map(serve)).finally(stop);
  signal.throwIfAborted();
}
