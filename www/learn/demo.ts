import { Background } from "../engine/background";
import { fullModule } from "../engine/core";
import { type Latest, useLatest } from "../engine/latest";
import type { LessonApi } from "./worker";

type Api = Record<string, (...inputs: unknown[]) => unknown>;

const background = new Background<Api>(
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  fullModule,
);

/** The result of one of the worker's demonstrations, which runs again when its inputs change. */
export function useDemo<Name extends keyof LessonApi>(
  name: Name,
  ...inputs: Parameters<LessonApi[Name]>
): Latest<ReturnType<LessonApi[Name]>> {
  return useLatest(JSON.stringify([name, inputs]), () =>
    background.call(async (api) => (await api[name]?.(...inputs)) as ReturnType<LessonApi[Name]>),
  );
}
