"""NumPy beside the simulator: two bare dense products, and a vectorised sweep of belief propagation.

Prints JSON. Times are CPU milliseconds.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def median_time(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def dense_products(size: int) -> float:
    """The time of L·v and Lᵀ·θ in float32, which is less than an iteration of AMP needs."""
    rng = np.random.default_rng(1)
    answers = rng.integers(0, 2, (size, size), dtype=np.int8).astype(np.float32)
    answers *= 2
    answers -= 1
    labels, workers = rng.standard_normal((2, size), dtype=np.float32)
    return median_time(lambda: (answers @ labels, workers @ answers), 15)


class BeliefPropagation:
    """One-coin BP with a prior of atoms on 2q − 1, and answers sorted by worker."""

    def __init__(self, rows: NDArray[np.int64], atoms: Floats, weights: Floats) -> None:
        rows = rows[np.argsort(rows[:, 1], kind="stable")]
        self.tasks = np.ascontiguousarray(rows[:, 0])
        self.signs = rows[:, 2].astype(np.float64)
        _, self.starts, self.degrees = np.unique(rows[:, 1], return_index=True, return_counts=True)
        self.atoms, self.log_weights = atoms[:, None], np.log(weights)[:, None]
        self.messages = np.zeros(len(rows))
        self.fields = np.zeros(self.tasks.max() + 1)

    def sweep(self) -> None:
        agreement = self.signs * np.tanh(self.fields[self.tasks] - self.messages)
        factors = 1 + self.atoms * agreement
        logs = np.add.reduceat(np.log(factors), self.starts, axis=1) + self.log_weights
        cavity = np.repeat(np.exp(logs - logs.max(axis=0)), self.degrees, axis=1)
        cavity /= factors
        self.messages = self.signs * np.arctanh(self.atoms[:, 0] @ cavity / cavity.sum(axis=0))
        self.fields = np.bincount(self.tasks, self.messages)


def propagate(instance: Path, atoms: Floats, weights: Floats, sweeps: int) -> dict[str, float]:
    """The time of a sweep, and the error after the last."""
    lines = instance.read_text().replace("t", "").replace("w", "").splitlines()
    rows = np.loadtxt(lines, dtype=np.int64, delimiter=",", skiprows=1)
    solver = BeliefPropagation(rows, atoms, weights)
    sweep = median_time(solver.sweep, sweeps)
    tasks, first = np.unique(rows[:, 0], return_index=True)
    return {"sweep": sweep, "error": np.mean(np.sign(solver.fields[tasks]) != rows[first, 3])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("instances", type=Path, nargs="+", help="planted instances as CSV")
    parser.add_argument("--size", type=int, required=True, help="side of the dense matrix")
    parser.add_argument("--atoms", type=float, nargs="+", required=True, help="values of 2q − 1")
    parser.add_argument("--weights", type=float, nargs="+", required=True)
    parser.add_argument("--sweeps", type=int, required=True)
    options = parser.parse_args()

    atoms, weights = np.array(options.atoms), np.array(options.weights)
    runs = [propagate(instance, atoms, weights, options.sweeps) for instance in options.instances]
    json.dump({"products": dense_products(options.size), "runs": runs}, sys.stdout)


if __name__ == "__main__":
    main()
