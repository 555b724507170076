import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { aggregate } from "crowdphase";

const file = readFileSync("tests/fixtures/samples/long.csv");

test("every named method labels the sample, and says why it stopped", () => {
  for (const method of [
    "majority",
    "kos",
    "spectral",
    "em",
    "mean-field",
    "bp",
    "amp",
    "welinder",
  ]) {
    const { labels, stop_reason } = aggregate(file, { method });
    expect(["converged", "iteration-limit"]).toContain(stop_reason);
    for (const { probabilities } of labels)
      expect(probabilities[0] + probabilities[1]).toBeCloseTo(1, 9);
  }
});

test("the priors reach the method", () => {
  const options = { accuracy_prior: "single-atom", hammer_accuracy: 0.75, class_prior: [1, 2] };
  const csv = "task,worker,label\nt,ann,a\nt,bob,a\nt,cy,b\n";
  const { labels } = aggregate(csv, { method: "bp", ...options });
  // A margin of one answer gives odds of 3, which the class prior halves.
  expect(labels[0].probabilities[0]).toBeCloseTo(0.6, 9);
});

test("the choice of model is reported", () => {
  const result = aggregate(file, { method: "em", model: "evidence" });
  expect(JSON.stringify(result)).toContain("The evidence favours");
});
