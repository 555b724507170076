import type { ComponentType } from "preact";
import { h } from "preact";
import { integer, optional } from "../link/codecs";
import { type Linked, Settings } from "../link/settings";
import { display } from "../shell/display";

/** The guess of a reader who asked to be shown without one. The options count from 1. */
export const SKIPPED = 0;

export type Prediction = Settings<{ guess: number | null }>;

/** Anything with its own link under `#/learn/`. */
export interface Page {
  path: string;
  title: string;
  settings: Linked[];
  prediction?: Prediction;
  Body: ComponentType;
}

export interface SceneProps {
  prediction: Prediction;
  /** Whether the outcome may be seen. */
  shown: boolean;
}

/** A chart alone has no question beside it, so it hides nothing. */
export const isShown = (prediction: Prediction): boolean =>
  prediction.value.guess !== null || display.value.chart !== "";

/** A page that asks for one prediction before it shows. */
export function scene(
  path: string,
  title: string,
  settings: Linked,
  Scene: ComponentType<SceneProps>,
): Page {
  const prediction = new Settings({ guess: optional(integer(SKIPPED, SKIPPED, 3)) });
  const Body = () => h(Scene, { prediction, shown: isShown(prediction) });
  return { path, title, settings: [settings, prediction], prediction, Body };
}
