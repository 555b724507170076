import { type Remote, wrap } from "comlink";
import { coreModule } from "./core";

/** The rejection of every call that `stop` cut short. */
export class Cancelled extends Error {}

const DIED = "The computation stopped, most likely because the browser ran out of memory.";

interface Running<Api> {
  worker: Worker;
  ready: Promise<void>;
  remote: Remote<Api>;
  waiting: Set<(error: Error) => void>;
}

/** A worker that starts when first called, and starts afresh after it is stopped or dies. */
export class Background<Api> {
  #running: Running<Api> | undefined;

  constructor(
    readonly create: () => Worker,
    readonly wasm: () => Promise<WebAssembly.Module> = coreModule,
  ) {}

  call<Result>(work: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    this.#running ??= this.#start();
    const running = this.#running;
    return new Promise<Result>((resolve, reject) => {
      running.waiting.add(reject);
      const fail = (error: unknown): void => {
        // After a trap the Wasm's memory cannot be trusted.
        if (error instanceof Error && error.name === "RuntimeError")
          this.#end(running, new Error(DIED));
        reject(error);
      };
      running.ready
        .then(() => work(running.remote))
        .then(resolve, fail)
        .finally(() => running.waiting.delete(reject));
    });
  }

  /** Ends the worker at once, even in the middle of a computation, and frees its memory. */
  stop(): void {
    if (this.#running) this.#end(this.#running, new Cancelled("Cancelled."));
  }

  #end(running: Running<Api>, reason: Error): void {
    running.worker.terminate();
    for (const reject of running.waiting) reject(reason);
    if (this.#running === running) this.#running = undefined;
  }

  #start(): Running<Api> {
    const worker = this.create();
    const remote = wrap<Api & { load(module: WebAssembly.Module): void }>(worker);
    const { load } = remote as Remote<{ load(module: WebAssembly.Module): void }>;
    const ready = this.wasm().then((module) => load(module));
    const running: Running<Api> = {
      worker,
      ready,
      remote: remote as Remote<Api>,
      waiting: new Set(),
    };
    ready.catch((error) => this.#end(running, error));
    worker.addEventListener("error", () => this.#end(running, new Error(DIED)));
    return running;
  }
}
