import { Background } from "../engine/background";
import { fullModule } from "../engine/core";
import type { SimulateApi } from "./worker";

/** A worker that plants instances and runs methods on them. */
export function simulator(): Background<SimulateApi> {
  return new Background(
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
    fullModule,
  );
}

export const delay = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const whole = (count: number): string => Math.round(count).toLocaleString("en-GB");

/** The engine's messages start in lower case, to follow a program's name. */
export const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
