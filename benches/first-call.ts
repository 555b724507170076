// Prints the wall seconds from file to labels of the first call in a process, as a script would meet it.
import { readFileSync } from "node:fs";
import { aggregate } from "../www/module/node";

const start = performance.now();
aggregate(readFileSync(process.argv[2] ?? ""), { method: "em", iterations: 20, tolerance: 0 });
console.log((performance.now() - start) / 1000);
