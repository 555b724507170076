// What `import … from "crowdphase"` gives, once the Wasm has loaded.
export type * from "#full";
export { plotCsv, plotSvg, theory } from "#full";
export * from "./aggregate.js";
export * from "./report.js";
export { instanceCsv, Simulation, simulate, sweep } from "#full";
