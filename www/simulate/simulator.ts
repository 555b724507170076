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
