import init from "#core";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The Wasm that the page runs. Workers are handed it, so it is fetched and compiled once. */
export function coreModule(): Promise<WebAssembly.Module> {
  // Streaming would need a content type that not every static host gives.
  compiled ??= fetch(new URL("../../pkg/core/crowdphase_bg.wasm", import.meta.url)).then(
    async (response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    },
  );
  return compiled;
}

export async function loadCore(): Promise<void> {
  await init({ module_or_path: coreModule() });
}
