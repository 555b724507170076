import { type ReadonlySignal, signal } from "@preact/signals";
import { flag, text } from "../link/codecs";
import { Settings } from "../link/settings";

/** How any view is shown: for a lecture hall, in another page's frame, or with one chart alone. */
export const display = new Settings({ present: flag(), embed: flag(), chart: text() });

/** Whether the charts keep the curves that they had when this was turned on. */
export const pinned = signal(false);

export function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const dark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");
export const narrow = media("(max-width: 820px)");
