import type { ComponentType } from "preact";
import * as explore from "./explore/view";
import type { Linked } from "./link/settings";

/** What a view's module exports. */
export interface ViewModule {
  /** `page` is what follows the view's name in the link, as in `#/learn/page`. */
  View: ComponentType<{ page: string }>;
  /** The settings that the view keeps in its link. */
  settings?: Linked[];
}

export interface ViewEntry {
  name: string;
  title: string;
  load: () => Promise<ViewModule>;
  /** Whether its charts show the user's own data, which no link can carry. */
  private?: true;
}

export const EXPLORE: ViewEntry = { name: "explore", title: "Explore", load: async () => explore };

/** In the order of the menu. All but the first load when they are opened. */
export const VIEWS: ViewEntry[] = [
  EXPLORE,
  { name: "simulate", title: "Simulate", load: () => import("./simulate/view") },
  { name: "data", title: "Your data", load: () => import("./data/view"), private: true },
  { name: "learn", title: "Learn", load: () => import("./learn/view") },
  { name: "figures", title: "Figures", load: () => import("./figures/view") },
];
