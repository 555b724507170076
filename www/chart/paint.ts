import { drawPlot, type Layer, type Plot, type Sheet } from "#core";

export type SizedSheet = Sheet & { width: number; height: number; zoom: number };

/** Draws a plot on a canvas that has `density` pixels to each of the sheet's. */
export function paint(
  canvas: HTMLCanvasElement,
  plot: Plot,
  sheet: SizedSheet,
  density: number,
): void {
  const [width, height] = [Math.round(sheet.width * density), Math.round(sheet.height * density)];
  // Setting a size reallocates the canvas, even when it is the same size.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  drawPlot(canvas, plot, sheet);
}

/** The plot with the lines of an earlier one faintly behind its own, if they share their axes. */
export function withGhost(plot: Plot, earlier: Plot | null): Plot {
  if (earlier?.x.label !== plot.x.label || earlier.y.label !== plot.y.label) return plot;
  const fade = (layer: Layer): Layer => ({
    ...layer,
    name: `${layer.name}, pinned`,
    opacity: 0.3 * layer.opacity,
    listed: false,
  });
  const ghosts = earlier.layers.filter((layer) => layer.mark === "line" && layer.name).map(fade);
  const backdrop = Math.max(
    0,
    plot.layers.findIndex((layer) => layer.mark !== "area"),
  );
  return { ...plot, layers: plot.layers.toSpliced(backdrop, 0, ...ghosts) };
}
