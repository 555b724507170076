import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { aggregate, plotSvg, report, theory } from "crowdphase";

const sample = (name) => readFileSync(new URL(`../fixtures/samples/${name}`, import.meta.url));
const [labels, truth] = ["long.csv", "truth.csv"].map(sample);
const TWO_CLASSES = "task,a,b,c\n1,x,x,y\n2,y,y,y\n3,x,x,x\n4,y,x,y\n";

test("a report agrees with aggregate, and is plain data", () => {
  const found = report(labels, { truth, method: "em" });
  const { error, workers } = aggregate(labels, { truth, method: "em" });
  expect(1 - found.scores.accuracy.value).toBeCloseTo(error, 12);
  expect(found.comparison.methods[0]).toMatchObject({ method: "em", error });
  expect(found.workers.rows).toHaveLength(workers);
  expect(JSON.parse(JSON.stringify(found))).toEqual(found);
});

test("only what is named is worked out", () => {
  const found = report(labels, {
    parts: ["weights"],
    rows: 2,
    charts: ["matrix", "confusion"],
    tables: ["workers"],
  });
  expect(found.weights.rows.map(({ task }) => task)).toEqual(["photo-01", "photo-02"]);
  expect(found.agreement).toBeNull();
  expect(plotSvg(found.charts[0], {})).toContain("</svg>");
  expect(found.charts[1]).toBeNull();
  expect(found.tables[0]).toMatch(/^worker,answers,accuracy/);
});

test("a two-class crowd goes to the theory", () => {
  const { explorer } = report(TWO_CLASSES, { parts: ["explorer"] });
  expect(theory(explorer.parameters).bayes.error).toBeCloseTo(explorer.predicted_error, 12);
});

test("a misspelt part or option is refused by name", () => {
  expect(() => report(labels, { parts: ["forcast"] })).toThrow(/forcast/);
  expect(() => report(labels, { part: ["forecast"] })).toThrow(/“part”/);
});
