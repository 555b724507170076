// Ways to hold back part of a chart, or add a mark to it.
import type { Layer, Plot } from "#core";

const PLAIN: Layer = {
  name: "",
  mark: "points",
  ink: "text",
  size: 1,
  opacity: 1,
  dash: "solid",
  shape: "disc",
  listed: false,
  x: [],
  y: [],
  values: [],
};

const adding = (plot: Plot, ...layers: Partial<Layer>[]): Plot => ({
  ...plot,
  layers: [...plot.layers, ...layers.map((layer) => ({ ...PLAIN, ...layer }))],
});

/** Without the points whose x fails the test. Areas, and lines across the whole chart, stay whole. */
function keeping(plot: Plot, test: (x: number) => boolean): Plot {
  const cut = (layer: Layer): Layer => {
    if (layer.mark === "area" || (layer.x[0] === plot.x.min && layer.x[1] === plot.x.max))
      return layer;
    const kept = (_: number, index: number) => test(layer.x[index] ?? Number.NaN);
    return { ...layer, x: layer.x.filter(kept), y: layer.y.filter(kept) };
  };
  return { ...plot, layers: plot.layers.map(cut) };
}

export const upToRound = (plot: Plot, round: number): Plot => keeping(plot, (x) => x <= round);

/** With all but the stretch from `from` to `to` covered, until the reader has predicted it. */
export function curtained(plot: Plot, from: number, to: number): Plot {
  const { min, max } = plot.x;
  const curtain = (left: number, right: number, middle: number): Partial<Layer>[] => {
    const [x, y] = [
      [left, right, right, left],
      [-Infinity, -Infinity, Infinity, Infinity],
    ];
    const mark = { x: [middle], y: [halfway(plot.y, plot.y.min, plot.y.max)] };
    const question = { name: "?", mark: "text", ink: "muted", size: 36, ...mark } as const;
    return left < right ? [{ mark: "area", ink: "grid", x, y }, question] : [];
  };
  return adding(
    {
      ...keeping(plot, (x) => from <= x && x <= to),
      summary: `${plot.title} against ${plot.x.label}. Most of it is hidden until you predict.`,
    },
    ...curtain(min, from, halfway(plot.x, min, from)),
    ...curtain(to, max, halfway(plot.x, to, max)),
  );
}

const halfway = ({ scale }: Plot["x"], low: number, high: number): number =>
  scale === "log" ? Math.sqrt(low * high) : (low + high) / 2;

export const withCrowd = (plot: Plot, x: number, y: number): Plot =>
  adding(
    plot,
    { x: [x], y: [y], size: 7, shape: "ring" },
    { x: [x], y: [y], size: 3, name: "this crowd", listed: true },
  );

export function withRules(plot: Plot, name: string, xs: number[]): Plot {
  const rule = { name, mark: "line", dash: "dashed", size: 1.25, listed: true } as const;
  return adding(plot, ...xs.map((x) => ({ ...rule, x: [x, x], y: [plot.y.min, plot.y.max] })));
}

export const without = (plot: Plot, ...names: string[]): Plot => ({
  ...plot,
  layers: plot.layers.filter((layer) => !names.includes(layer.name)),
});
