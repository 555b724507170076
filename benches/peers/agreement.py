"""Times the krippendorff package's nominal alpha on a file, and on each bootstrap resample of its tasks."""

import json
import sys
import time

import krippendorff
import numpy as np
import pandas as pd

RESAMPLES = 10


def alpha(counts: np.ndarray) -> float:
    return float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))


votes = pd.read_csv(sys.argv[1]).value_counts(["task", "label"]).unstack(fill_value=0).to_numpy()
rng = np.random.default_rng(0)
start = time.process_time()
for _ in range(RESAMPLES):
    alpha(votes[rng.integers(len(votes), size=len(votes))])
each = (time.process_time() - start) / RESAMPLES
print(json.dumps({"alpha": alpha(votes), "seconds_each": each}))
