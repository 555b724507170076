import init from "#full";

await init({ module_or_path: new URL("../../pkg/full/crowdphase_bg.wasm", import.meta.url) });

export * from "./api.js";
