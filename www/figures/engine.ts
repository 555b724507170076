import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Figure, FigureFiles, PublicSet } from "#full";
import { Background } from "../engine/background";
import { fullModule } from "../engine/core";
import { delay } from "../engine/delay";
import { shareJobs } from "../engine/pool";
import { messageOf } from "../shell/notices";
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

/** Works a figure out on all cores, and shows it as it fills in. */
async function draw(order: Order, signal: AbortSignal, show: (state: Drawing) => void) {
  const collector = draughtsman();
  signal.addEventListener("abort", () => collector.close());
  let [done, ended] = [0, false];
  let streaming: Promise<void> | undefined;
  const stream = async (): Promise<void> => {
    while (!ended) {
      show({ figure: await collector.call((api) => api.figure()), done });
      await Promise.race([delay(REDRAW_MS), work]);
    }
  };
  const work: Promise<void> = shareJobs(collector, order, signal, (finished, jobs) => {
    done = finished / jobs;
    // A fault in drawing shows again below, once the jobs are done.
    if (jobs > 0) streaming ??= stream().catch(() => {});
  }).finally(() => {
    ended = true;
  });
  await work;
  await streaming;
  const figure = await collector.call((api) => api.figure());
  show({ figure, done: 1 });
  show({ figure, done: 1, files: await collector.call((api) => api.files()) });
  collector.close();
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
