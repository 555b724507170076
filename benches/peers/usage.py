"""Runs a command with its output discarded, and prints its CPU time and peak memory."""

import json
import resource
import subprocess
import sys

subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps({"seconds": usage.ru_utime + usage.ru_stime, "bytes": usage.ru_maxrss * unit}))
