"""Prints each benchmark as a Markdown table. A benchmark is a module whose `rows()` yields Rows."""

import argparse
import os
import sys
from importlib import import_module

from tests.benchmarks.harness import HEADER

NAMES = (
    *("commands", "nudges", "pacing", "footprint", "year"),
    *("kernels", "labs", "charts", "data", "round_trip"),
)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--threads", type=int, default=1, help="for BLAS and OpenMP, on both sides")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark named {', '.join(unknown)}; choose from {', '.join(NAMES)}")
    # Set before NumPy loads, and inherited by every process that a benchmark starts.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = str(options.threads)
    sys.stdout.reconfigure(line_buffering=True)
    for name in options.names or NAMES:
        rows = import_module(f"{__package__}.{name}").rows()
        sys.stdout.write(f"\n## {name}\n\n{HEADER}\n")
        for row in rows:
            sys.stdout.write(f"{row}\n")


if __name__ == "__main__":
    main()
