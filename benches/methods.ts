// Every method on every public set, in Wasm: error, log loss and time, beside the peers' scores.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type AggregateRequest, type AggregateResult, aggregate } from "../www/module/node";
import { peer, report, shared, time } from "./harness";

interface Score {
  set: string;
  method: string;
  error: number;
  loss: number;
  milliseconds?: number;
}

const folder = join(shared, "datasets");
if (!existsSync(folder)) {
  console.log(`Skipped the methods: ${folder} is missing.`);
  process.exit();
}
const file = (set: string, name: string) => join(folder, set, `${name}.csv`);
const sets = readdirSync(folder).filter((set) => existsSync(file(set, "labels")));

const requests: AggregateRequest[] = [
  ...(["auto", "majority", "kos", "spectral", "welinder"] as const).map((method) => ({ method })),
  ...(["em", "mean-field", "bp", "amp"] as const).flatMap((method) =>
    (["one-coin", "two-coin"] as const).map((model) => ({ method, model })),
  ),
  { method: "bp", model: "evidence" },
];

function rows(path: string): string[][] {
  const lines = readFileSync(path, "utf8").trim().split(/\r?\n/);
  return lines.slice(1).map((line) => line.split(","));
}

/** Clipped at 1e-6, as the peers' is. */
function logLoss(set: string, { labels, classes }: AggregateResult): number {
  const probabilities = new Map(labels.map((row) => [row.task, row.probabilities]));
  const losses = rows(file(set, "truth")).map(
    ([task = "", label = ""]) =>
      -Math.log(Math.max(probabilities.get(task)?.[classes.indexOf(label)] ?? 0, 1e-6)),
  );
  return losses.reduce((sum, loss) => sum + loss) / losses.length;
}

/** No score where the method does not take the set's classes. */
function score(set: string, request: AggregateRequest): Score[] {
  const [labels, truth] = [readFileSync(file(set, "labels")), readFileSync(file(set, "truth"))];
  const method = Object.values(request).join(", ");
  try {
    const start = performance.now();
    const result = aggregate(labels, { ...request, truth });
    const milliseconds = performance.now() - start;
    return [
      { set, method, error: result.error ?? Number.NaN, loss: logLoss(set, result), milliseconds },
    ];
  } catch (refusal) {
    if (String(refusal).includes("takes two classes")) return [];
    throw refusal;
  }
}

const published = rows(join(shared, "reference", "peers.csv")).map(
  ([set = "", method, error, loss]): Score => {
    return {
      set,
      method: `peer: ${method}`,
      error: Number(error || Number.NaN),
      loss: Number(loss || Number.NaN),
    };
  },
);
const scores = [
  ...sets.flatMap((set) => requests.flatMap((request) => score(set, request))),
  ...published,
];

/** A row for each method, with a mean only if it ran on every set. */
function table(title: string, value: (score: Score) => number | undefined): void {
  const rows = [...new Set(scores.map(({ method }) => method))].flatMap((method) => {
    const cells = scores.flatMap((score) => {
      const cell = score.method === method ? value(score) : undefined;
      return cell === undefined || Number.isNaN(cell) ? [] : [[score.set, cell] as const];
    });
    const total = cells.reduce((sum, [, cell]) => sum + cell, 0);
    const mean = cells.length === sets.length ? total / sets.length : "";
    return cells.length > 0 ? [{ method, mean, ...Object.fromEntries(cells) }] : [];
  });
  report(title, rows);
}

table("Error, %", ({ error }) => 100 * error);
table("Log loss", ({ loss }) => loss);
table("From file to labels, ms", ({ milliseconds }) => milliseconds);

const crowdKit = peer<number[]>("dawid_skene.py", ...sets.map((set) => file(set, "labels")));
report(
  "EM at 20 iterations from file to labels, beside crowd-kit's",
  sets.map((set, index) => {
    const labels = readFileSync(file(set, "labels"));
    const ours = time(() => aggregate(labels, { method: "em", iterations: 20, tolerance: 0 }));
    const theirs = 1000 * (crowdKit[index] ?? Number.NaN);
    return { set, "Wasm, ms": ours, "crowd-kit, ms": theirs, "times as fast": theirs / ours };
  }),
);
