// Prints the seconds that JavaScript's `aggregate` takes on a file in a fresh process: its first call,
// during which the engine compiles the Wasm, and the median of the next five.
import { readFileSync } from "node:fs";
import { aggregate } from "../www/module/node";
import { time } from "./harness";

const fit = () =>
  aggregate(readFileSync(process.argv[2] ?? ""), { method: "em", iterations: 20, tolerance: 0 });
console.log(JSON.stringify({ first: time(fit, 1) / 1000, later: time(fit) / 1000 }));
