import { expect, test } from "@playwright/test";
import { figure, figures } from "crowdphase";

test("a figure comes as panels, an SVG document and a table", () => {
  const { title, panels, svg, csv, size } = figure("paper-2");
  expect(panels.map(({ letter }) => letter).join("")).toBe("abcdef");
  expect(svg).toContain(title);
  expect(csv).toMatch(/^panel,x_axis,y_axis,series,x,y,value,settings\n/);
  expect(size).toBeNull();
  expect(figures().map(({ name }) => name)).toContain("slides-psi");
});

test("the seed and the files decide a figure", () => {
  const table = (seed) => figure("slides-priors", { panel: "c", seed }).csv;
  expect(table(2)).toBe(table(2));
  expect(table(2)).not.toBe(table(3));

  const labels = "task,worker,label\na,1,x\na,2,y\nb,1,y\nb,2,y\n";
  const { panels, note } = figure("slides-rte", { labels, truth: "task,label\na,x\nb,y\n" });
  expect(panels[0].plot.layers.find(({ name }) => name === "majority vote").y.at(-1)).toBe(0.25);
  expect(note).toContain("4 answers");
  expect(() => figure("slides-rte")).toThrow(/needs the published answers of RTE/);
  expect(() => figure("paper-2", { ful: true })).toThrow(/no option “ful”/);
  expect(() => figure("paper-9")).toThrow(/no figure called/);
});
