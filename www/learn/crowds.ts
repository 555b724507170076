import { errorChart, type Plot } from "#core";
import type { Crowd } from "../crowd/settings";
import { crowd } from "../crowd/settings";
import { integer } from "../link/codecs";
import { without } from "./plots";

/** The paper's crowd, in the hard phase, with any changes. */
export const rare = (changes: Partial<Crowd> = {}): Crowd => ({ ...crowd.initial, ...changes });

/** A crowd with too many useful workers to have a hard phase. */
export const common = (delta: number): Crowd => rare({ mu: 0.2, delta });

export const seed = (initial = 1) => integer(initial, 0, 2 ** 32 - 1);

/** The errors against a fixed range of noise, without the lines that would crowd a first reading. */
export const errors = (of: Crowd, range: [number, number], ...hidden: string[]): Plot =>
  without(errorChart(of, { range }), "majority", "barrier", ...hidden);
