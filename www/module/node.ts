import { readFileSync } from "node:fs";
import { initSync } from "#full";

initSync({ module: readFileSync(new URL("../../pkg/full/crowdphase_bg.wasm", import.meta.url)) });

export * from "./api.js";
