import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { aggregate } from "crowdphase";

const SAMPLES = "tests/fixtures/samples";
const sample = (name) => readFileSync(`${SAMPLES}/${name}`);
const labelsOf = (result) => result.labels.map(({ label }) => label);

test("every sample gives the same labels", () => {
  const long = aggregate(sample("long.csv"));
  expect(long).toMatchObject({ tasks: 12, workers: 5, answers: 51, classes: ["cat", "dog"] });
  expect(long.labels[0]).toMatchObject({ task: "photo-01", label: "dog", tie: false, answers: 5 });
  for (const name of readdirSync(SAMPLES).filter((name) => name !== "truth.csv"))
    expect(labelsOf(aggregate(sample(name))), name).toEqual(labelsOf(long));
});

test("a file may be bytes, a buffer or text, and the result is plain data", () => {
  const bytes = new Uint8Array(sample("wide.csv"));
  const result = aggregate(bytes);
  expect(aggregate(bytes.buffer)).toEqual(result);
  expect(aggregate(new TextDecoder().decode(bytes), { method: undefined })).toEqual(result);
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect(() => aggregate(42)).toThrow("Uint8Array");
});

test("the labels are those of the CSV", () => {
  const file = "task,worker,label\na,v,x\na,w,y\nb🦆é,v,y\nc,,\n";
  const { labels, csv } = aggregate(file, { method: "majority", csv: true });
  const line = ({ task, label, confidence, tie, answers, probabilities }) =>
    `${[task, label, confidence.toFixed(9), tie, answers, ...probabilities.map((p) => p.toFixed(9))]}`;
  expect(labels.map(line)).toEqual(csv.trim().split("\n").slice(1));
  expect(labels.map(({ label }) => label)).toEqual(["x", "y", null]);
});

test("every method runs, with its options", () => {
  const methods = ["majority", "kos", "spectral", "em", "mean-field", "bp", "amp", "welinder"];
  for (const method of methods) {
    const { labels } = aggregate(sample("long.csv"), { method, model: "one-coin", seed: 3 });
    for (const { probabilities } of labels)
      expect(probabilities[0] + probabilities[1]).toBeCloseTo(1, 9);
  }
  expect(
    aggregate(sample("long.csv"), { method: "em", iterations: 7, tolerance: 0 }).iterations,
  ).toBe(7);
});

test("tasks used in the fit are not scored", () => {
  const result = aggregate(sample("long.csv"), {
    gold: "photo-01,cat\n",
    truth: sample("truth.csv"),
  });
  expect(result).toMatchObject({ gold: 1, truth: 11 });
  expect(result.labels[0]).toMatchObject({ label: "cat", confidence: 1 });
});

test("a result's settings repeat it", () => {
  const first = aggregate(sample("long.csv"), {
    method: "bp",
    accuracy_a: 5,
    without: ["rater-3"],
  });
  expect(aggregate(sample("long.csv"), first.settings)).toEqual(first);
  expect(first.labels).not.toEqual(aggregate(sample("long.csv"), { method: "bp" }).labels);
});

test("bad options and files are refused with the cause", () => {
  const refusal = (options) => expect(() => aggregate(sample("long.csv"), options));
  refusal({ metod: "em" }).toThrow("no option “metod”");
  refusal({ method: "best" }).toThrow("“method”");
  refusal({ tolerance: Number.NaN }).toThrow("“tolerance”");
  refusal({ iterations: 0 }).toThrow("iterations must be from 1");
  expect(() => aggregate("")).toThrow("The file is empty.");
});
