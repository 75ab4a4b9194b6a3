#!/usr/bin/env python3
"""Times sweeps of short runs on one thread and on two, and takes their peak memory.

Usage: bench/sweep-scale.py [LOOPSIM] [ROUNDS]     (target/release/loopsim, 3)
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCENARIO = Path(__file__).with_suffix(".rhai")
POINTS = ["--vary", "rate=310..500:10", "--vary", "cost=0.4..2:0.4"]
SWEEPS = {
    "100 points x 100": [*POINTS, "--reps", "100"],
    "100 points x 1,000": [*POINTS, "--reps", "1000"],
    "100,000 points x 1": ["--vary", "rate=300.2..500:0.2", "--vary", "cost=0.02..2:0.02"],
}


def measure(program: str, flags: list[str], jobs: int) -> tuple[float, float]:
    """The seconds and peak MB of one whole process, which writes all its files into a new folder."""
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "sweep", str(SCENARIO), *flags, "--jobs", str(jobs), "--out", folder, "--json"]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return seconds, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "target/release/loopsim"
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    print("| Sweep | `--jobs 1` | `--jobs 2` | Speed-up | Peak memory |\n|---|---|---|---|---|")
    for name, flags in SWEEPS.items():
        # The two take turns, so that a slow spell of the machine falls on both.
        results = [[measure(program, flags, jobs) for jobs in (1, 2)] for _ in range(rounds)]
        one, two = (min(seconds for seconds, _ in side) for side in zip(*results))
        peak = max(memory for pair in results for _, memory in pair)
        print(f"| {name} | {one:.2f} s | {two:.2f} s | {one / two:.2f} | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
