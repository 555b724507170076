"""Writes a generated one-coin crowd as CSV with integer ids, for us and the peers to read.

Arguments: the path, then the numbers of tasks, answers per task, workers and classes, then the share
of the tasks that worker 0 answers as well. A path that ends in `-shuffled.csv` gets its rows in random
order.
"""

import sys

import numpy as np
import pandas as pd


def crowd(tasks: int, per_task: int, workers: int, classes: int, busy: float) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    task = np.repeat(np.arange(tasks), per_task)
    # A task's workers come from separate pools, so that none answers it twice.
    pool = workers // per_task
    worker = 1 + rng.integers(pool, size=(tasks, per_task)) + pool * np.arange(per_task)
    worker[: int(busy * tasks), 0] = 0
    right = rng.random(task.size) < rng.beta(5, 2, workers + 1)[worker.ravel()]
    shift = np.where(right, 0, rng.integers(1, classes, task.size))
    label = (rng.integers(classes, size=tasks)[task] + shift) % classes
    return pd.DataFrame({"task": task, "worker": worker.ravel(), "label": label})


path, *sizes, busy = sys.argv[1:]
answers = crowd(*map(int, sizes), float(busy))
if path.endswith("-shuffled.csv"):
    answers = answers.sample(frac=1, random_state=0)
answers.to_csv(path, index=False)
print(len(answers))
