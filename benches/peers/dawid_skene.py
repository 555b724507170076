"""Times crowd-kit's Dawid-Skene from file to labels, at exactly 20 iterations, on each file given."""

import json
import math
import sys
import time
import warnings

import pandas as pd
from crowdkit.aggregation import DawidSkene


def seconds(path: str) -> float:
    start = time.process_time()
    DawidSkene(n_iter=20, tol=-math.inf).fit_predict(pd.read_csv(path))
    return time.process_time() - start


warnings.simplefilter("ignore")
print(json.dumps([seconds(path) for path in sys.argv[1:]]))
