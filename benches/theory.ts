// One error curve of 100 points with its thresholds, in Wasm, beside SciPy; and every prior's cost.
import { diagram, type Parameters, theory } from "#full";
import "../www/module/node";
import { peer, report, time } from "./harness";

const [from, to] = [0.01, 0.04];
const request = { curve: "delta", from, to, points: 100 } as const;
const scipy = peer<{ milliseconds: number; errors: number[][]; information: number }>(
  "state_evolution.py",
  `${from}`,
  `${to}`,
);
const { curve = [], thresholds } = theory(request);
const gaps = curve.map((point, index) =>
  Math.abs(point.informed_error - (scipy.errors[index]?.[1] ?? 0)),
);
// `theory` keeps nothing between calls, so each round computes every integral.
const ours = time(() => theory(request), 1001);

report("One error curve of 100 points, with its thresholds (target: 1,000 times SciPy's speed)", [
  {
    "Wasm, ms": ours,
    "SciPy, ms": scipy.milliseconds,
    "times as fast": scipy.milliseconds / ours,
    "largest gap in error": Math.max(...gaps),
    "gap in Δ_IT": Math.abs((thresholds.information ?? 0) - scipy.information),
  },
]);

const priors: Parameters["prior"][] = ["discrete", "gaussian", "beta", "two-gaussians"];
report(
  "Each prior, in Wasm",
  priors.map((prior) => ({
    prior,
    "curve, ms": time(() => theory({ prior, curve: "delta" }), 21),
    "phase diagram, ms": time((round) => diagram({ prior, alpha: 1 + round / 10 })),
  })),
);
