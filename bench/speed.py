#!/usr/bin/env python3
"""Times loopsim beside SimPy and fake-timers on the hold workload, and prints the tables of docs/performance.md.

Every figure is a whole process, the best of several rounds in which all take turns.

Usage: bench/speed.py [ROUNDS]     (5; needs cargo, node, npm and Python's venv)
"""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
TARGET = BENCH.parent / "target"
PEERS = TARGET / "peers"
OUT = TARGET / "bench-out"
LOOPSIM = str(TARGET / "release/loopsim")
HOLD = str(TARGET / "release/examples/hold")
FIRINGS = 3_000_000
MEAN_DELAY_MS = 50.5


@dataclass
class Timing:
    seconds: float
    megabytes: float
    tasks: int


def prepare() -> None:
    subprocess.run(["cargo", "build", "--release", "--workspace", "--bins", "--examples"], cwd=BENCH, check=True)
    if not (PEERS / "node_modules").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "--quiet", "simpy==4.1.*"], check=True)
        subprocess.run(["npm", "install", "--silent", "--prefix", PEERS, "@sinonjs/fake-timers@15"], check=True)


def once(command: list[str]) -> Timing:
    shutil.rmtree(OUT, ignore_errors=True)
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, "NODE_PATH": str(PEERS / "node_modules")})
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Timing(seconds, usage.ru_maxrss * 1024 / 1e6, json.loads(printed)["tasks"] if printed.startswith(b"{") else FIRINGS)


def best(commands: dict[str, list[str]], rounds: int) -> dict[str, Timing]:
    turns = [{name: once(command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: min((turn[name] for turn in turns), key=lambda timing: timing.seconds) for name in commands}


def scenario(name: str, tasks: float, *flags: str, timers: int = 1000, files: bool = False) -> list[str]:
    """A run of about `tasks` tasks."""
    until = tasks / timers * (21.4 if "busy" in name else MEAN_DELAY_MS)
    where = ["--out", str(OUT)] if files else ["--no-files"]
    return [LOOPSIM, "run", str(BENCH / name), "--json", "--until", f"{until:.0f}", *where, *flags]


def throughput(rounds: int) -> None:
    commands = {
        "fake-timers": ["node", str(BENCH / "peers/hold_faketimers.cjs"), str(FIRINGS)],
        "SimPy": [str(PEERS / "bin/python"), str(BENCH / "peers/hold_simpy.py"), str(FIRINGS)],
        "a bare binary heap": [HOLD, "heap", str(FIRINGS)],
    }
    for host in ("node", "chromium"):
        commands[f"Rust guest, {host}"] = [HOLD, host, str(FIRINGS)]
        for title, name in (("`busy`", "hold-busy.rhai"), ("JavaScript", "hold.js"), ("Rhai", "hold.rhai")):
            commands[f"{title}, {host}"] = scenario(name, FIRINGS, "--host", host)
    rates = {name: timing.tasks / timing.seconds for name, timing in best(commands, rounds).items()}
    peer, heap = max(rates["fake-timers"], rates["SimPy"]), rates["a bare binary heap"]
    print("| Hold workload | Million firings a second | Times the faster peer | Share of the bare heap |\n|---|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate / 1e6:.2f} | {rate / peer:.2f} | {rate / heap:.2f} |")


def start_up(rounds: int) -> None:
    commands = {"node": ["node", "-e", "0"]}
    for title, name in (("JavaScript", str(BENCH / "ten-lines.js")), ("Rhai", "promise-order")):
        commands[title] = [LOOPSIM, "run", name, "--no-files", "--json"]
    timings = best(commands, 10 * rounds)
    print("\n| A short scenario | Start to exit | Share of `node -e 0` |\n|---|---|---|")
    for name in ("JavaScript", "Rhai"):
        print(f"| {name} | {timings[name].seconds * 1e3:.1f} ms | {timings[name].seconds / timings['node'].seconds:.2f} |")


def growth(rounds: int) -> None:
    many = ("-p", "timers=10000", "--ideal")
    pairs = {
        "All files, a million JavaScript tasks": (scenario("hold.js", 1e6), scenario("hold.js", 1e6, files=True)),
        "All files, a million Rhai tasks": (scenario("hold.rhai", 1e6), scenario("hold.rhai", 1e6, files=True)),
        "All files, a million `busy` tasks": (scenario("hold-busy.rhai", 1e6), scenario("hold-busy.rhai", 1e6, files=True)),
        "Ten times the tasks": (scenario("hold.js", 1e6), scenario("hold.js", 1e7)),
        "Ten times the pending timers": (scenario("hold.js", 1e6, "--ideal"), scenario("hold.js", 1e6, *many, timers=10_000)),
        "Ten times the tasks, with files": (scenario("hold-busy.rhai", 1e6, files=True), scenario("hold-busy.rhai", 1e7, files=True)),
    }
    print("\n| From a million tasks without files, unless said | Time | Ratio | Peak memory |\n|---|---|---|---|")
    for title, (base, changed) in pairs.items():
        before, after = best({"before": base, "after": changed}, max(1, rounds // 2)).values()
        times, memory = f"{before.seconds:.2f} s to {after.seconds:.2f} s", f"{before.megabytes:.0f} MB to {after.megabytes:.0f} MB"
        print(f"| {title} | {times} | {after.seconds / before.seconds:.1f} | {memory} |")
    shutil.rmtree(OUT, ignore_errors=True)


if __name__ == "__main__":
    prepare()
    for table in (throughput, start_up, growth):
        table(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
