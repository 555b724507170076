import { expose } from "comlink";

type Init = (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

/** In a worker: offers `api` to a `Background`, which first sends the Wasm for `init`. */
export function serve(init: Init, api: object): void {
  const load = async (module: WebAssembly.Module): Promise<void> => {
    await init({ module_or_path: module });
  };
  expose({ ...api, load });
}

/** In a worker: tells the caller how its call is going. Comlink ignores a message that has no id. */
export function announce<News>(news: News): void {
  postMessage({ news });
}
