import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { theory } from "crowdphase";

function expectNear(got, want) {
  if (typeof want === "number") {
    expect(Math.abs(got - want)).toBeLessThanOrEqual(Math.max(1e-10, 1e-6 * Math.abs(want)));
  } else if (want && typeof want === "object") {
    for (const key of Object.keys(want)) expectNear(got[key], want[key]);
  } else {
    expect(got).toBe(want);
  }
}

test("the Wasm gives every reference case", () => {
  for (const { input, ...want } of JSON.parse(readFileSync("tests/fixtures/theory.json"))) {
    expectNear(theory(input), want);
  }
});

test("options may be left out, and a bad one is named", () => {
  expect(theory().phase).toBe("hard");
  expect(theory({ mu: undefined }).phase).toBe("hard");
  expect(theory({ curve: "alpha", points: 5 }).curve).toHaveLength(5);
  expect(() => theory({ lambda: 2 })).toThrow("λ (lambda) must be from 0 to 1, but is 2");
  expect(() => theory({ delta: "0.1" })).toThrow(/delta/);
  expect(() => theory({ detla: 0.1 })).toThrow(/detla/);
});
