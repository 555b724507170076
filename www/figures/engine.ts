import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Figure, FigureFiles, FigureJob, PublicSet } from "#full";
import { Background } from "../engine/background";
import { fullModule } from "../engine/core";
import { messageOf } from "../shell/notices";
import { shareJobs } from "../simulate/pool";
import { delay } from "../simulate/simulator";
import type { FiguresApi, Order } from "./worker";

/** The least time between two drawings of the points that stream in. */
const REDRAW_MS = 200;

export function draughtsman(): Background<FiguresApi> {
  return new Background(
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    fullModule,
  );
}

/** The files given for each public set. They outlive the view, and never leave the browser. */
export const given = signal<Partial<Record<PublicSet, File[]>>>({});

export interface Drawing {
  /** From the results that are in. */
  figure?: Figure;
  /** The share of the jobs that are done. */
  done: number;
  /** Present once all are. */
  files?: FigureFiles;
  error?: string;
}

/** Works a figure out on all cores. One more worker collects, so that drawing waits for no job. */
async function draw(order: Order, signal: AbortSignal, show: (state: Drawing) => void) {
  const collector = draughtsman();
  signal.addEventListener("abort", () => collector.stop());
  const prepare = (worker: typeof collector) => worker.call((api) => api.plan(order));
  try {
    const plan = await prepare(collector);
    let [done, ended] = [0, plan.jobs === 0];
    const run = async (worker: typeof collector, job: number): Promise<void> => {
      const found = await worker.call<FigureJob>((api) => api.run(job));
      // Not awaited: the collector may still be tracing the theory's curves.
      collector.call((api) => api.record(job, found)).catch(() => {});
      done++;
    };
    const stream = async (): Promise<void> => {
      while (!ended) {
        show({ figure: await collector.call((api) => api.figure()), done: done / plan.jobs });
        await Promise.race([delay(REDRAW_MS), work]);
      }
    };
    const work = shareJobs({ ...plan, create: draughtsman, prepare, run }, signal).finally(() => {
      ended = true;
    });
    await Promise.all([work, stream()]);
    const figure = await collector.call((api) => api.figure());
    show({ figure, done: 1 });
    show({ figure, done: 1, files: await collector.call((api) => api.files()) });
  } finally {
    collector.stop();
  }
}

/** The state of an order, which starts afresh for each new object. With none, nothing runs. */
export function useDrawing(order: Order | undefined): Drawing {
  const [state, setState] = useState<Drawing & { order?: Order }>({ done: 0 });
  useEffect(() => {
    if (!order) return;
    const controller = new AbortController();
    const show = (drawing: Drawing): void => {
      if (!controller.signal.aborted) setState({ ...drawing, order });
    };
    draw(order, controller.signal, show).catch((error) => {
      show({ done: 0, error: messageOf(error) });
      controller.abort();
    });
    return () => controller.abort();
  }, [order]);
  return state.order === order ? state : { done: 0 };
}
