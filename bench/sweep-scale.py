#!/usr/bin/env python3
"""Times sweeps of short runs on one thread and on two, and takes their peak memory.

"Two processes" is the speed-up of two separate one-thread processes, which share nothing.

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
    "100 x 100": [*POINTS, "--reps", "100"],
    "100 x 1,000": [*POINTS, "--reps", "1000"],
    "100,000 x 1": ["--vary", "rate=300.2..500:0.2", "--vary", "cost=0.02..2:0.02"],
}


def measure(program: str, flags: list[str], jobs: int, copies: int = 1) -> tuple[float, float]:
    """The seconds and peak MB of whole processes, each of which writes all its files into a new folder."""
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "sweep", str(SCENARIO), *flags, "--jobs", str(jobs), "--json", "--out"]
        start = time.perf_counter()
        running = [subprocess.Popen([*command, f"{folder}/{n}"], stdout=subprocess.DEVNULL) for n in range(copies)]
        ended = [os.wait4(process.pid, 0) for process in running]
        seconds = time.perf_counter() - start
    if any(status != 0 for _, status, _ in ended):
        sys.exit(f"failed: {' '.join(command)}")
    return seconds, max(usage.ru_maxrss for _, _, usage in ended) * 1024 / 1e6


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "target/release/loopsim"
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    print("| Points x replications | `--jobs 1` | `--jobs 2` | Speed-up | Two processes | Peak memory |")
    print("|---|---|---|---|---|---|")
    for name, flags in SWEEPS.items():
        # They take turns, so that a slow spell of the machine falls on all.
        results = [[measure(program, flags, *how) for how in ((1, 1), (2, 1), (1, 2))] for _ in range(rounds)]
        one, two, pair = (min(seconds for seconds, _ in way) for way in zip(*results))
        peak = max(memory for turn in results for _, memory in turn)
        print(f"| {name} | {one:.2f} s | {two:.2f} s | {one / two:.2f} | {2 * one / pair:.2f} | {peak:.0f} MB |")


if __name__ == "__main__":
    main()
