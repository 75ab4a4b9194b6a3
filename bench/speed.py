#!/usr/bin/env python3
"""Times loopsim beside its peers, and prints the figures of docs/performance.md.

Every figure is a whole process. A machine's speed wanders, so two contestants take turns, and their ratio is the
median over those pairs. It needs cargo, node, npm, Python's venv and, for the workbench, Chromium.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable, Optional

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
PEERS = ROOT / "target/peers"
OUT = ROOT / "target/bench-out"
PACKAGES = ["@sinonjs/fake-timers@15", "p-limit@7", "esbuild@0.25", "puppeteer-core@24"]
ENVIRONMENT = {**os.environ, "NODE_PATH": str(PEERS / "node_modules")}
MEAN_DELAY_MS = 50.5
# The last commit before JavaScript's packages, recordings and the workbench brought their dependencies.
LEAN_COMMIT = "b056d7d"

Command = list[object]


@dataclass
class Timing:
    seconds: float
    megabytes: float
    printed: bytes

    def tasks(self) -> int:
        return json.loads(self.printed)["tasks"]


Pairs = list[tuple[Timing, Timing]]


def once(command: Command, cwd: Optional[Path] = None, env: dict[str, str] = ENVIRONMENT) -> Timing:
    shutil.rmtree(OUT, ignore_errors=True)
    with tempfile.TemporaryFile() as remarks:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, stderr=remarks, cwd=cwd, env=env)
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            remarks.seek(0)
            sys.exit(f"failed: {' '.join(map(str, command))}\n{remarks.read().decode()}")
    return Timing(seconds, usage.ru_maxrss * 1024 / 1e6, printed)


def pairs(first: object, second: object, rounds: int, measure: Callable[..., Timing] = once) -> Pairs:
    """Each goes first in every other pair."""
    def pair(turn: int) -> tuple[Timing, Timing]:
        step = -1 if turn % 2 else 1
        return tuple([measure(one) for one in (first, second)[::step]][::step])
    return [pair(turn) for turn in range(rounds)]


def ratio(both: Pairs) -> float:
    """The first's time over the second's."""
    return median(first.seconds / second.seconds for first, second in both)


def medians(both: Pairs, field: str = "seconds") -> list[float]:
    return [median(getattr(timing, field) for timing in side) for side in zip(*both)]


def heading(*cells: str) -> None:
    print(f"\n| {' | '.join(cells)} |\n|{'---|' * len(cells)}", flush=True)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def target(words: str, is_met: bool) -> str:
    return f"{words}: {'met' if is_met else 'missed'}"


class Tables:
    """Each public method prints one table."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.rounds, self.scale, self.node = options.rounds, options.scale, options.node
        self.loopsim = (options.binary or ROOT / "target/release/loopsim").resolve()

    def _hold(self, name: str, tasks: float, *flags: str, timers: int = 1000, files: bool = False) -> Command:
        """A run of about `tasks` tasks."""
        until = tasks * self.scale / timers * (21.4 if "busy" in name else MEAN_DELAY_MS)
        return [self.loopsim, "run", BENCH / name, "--json", "--until", f"{until:.0f}", *(["--out", OUT] if files else ["--no-files"]), *flags]

    def hold(self) -> None:
        firings, example = round(3e6 * self.scale), self.loopsim.parent / "examples/hold"
        peers = {
            "fake-timers": [self.node, BENCH / "peers/hold_faketimers.cjs", firings],
            "SimPy": [PEERS / "bin/python", BENCH / "peers/hold_simpy.py", firings],
        }
        both = pairs(*peers.values(), self.rounds)
        faster = list(peers)[ratio(both) > 1]
        heading("Hold workload", "Million firings a second", "Times the faster peer", "Target")
        for name, seconds, speed in zip(peers, medians(both), (1 / ratio(both), ratio(both))):
            row(name, f"{firings / seconds / 1e6:.2f}", f"{min(speed, 1):.2f}", "")

        def against_peer(title: str, command: Command, least: Optional[float] = None) -> None:
            both = pairs(peers[faster], command, self.rounds)
            tasks = both[0][1].tasks() if least else firings
            times = ratio(both) * tasks / firings
            row(title, f"{tasks / medians(both)[1] / 1e6:.2f}", f"{times:.2f}", target(f"{least}", times >= least) if least else "")

        if example.exists():
            for title, kind in (("a bare binary heap", "heap"), ("Rust guest, node", "node"), ("Rust guest, chromium", "chromium")):
                against_peer(title, [example, kind, firings])
        for title, name, least in (("`busy`", "hold-busy.rhai", 10), ("JavaScript", "hold.js", 3), ("Rhai", "hold.rhai", 1.6)):
            for host in ("node", "chromium"):
                against_peer(f"{title}, {host}", self._hold(name, 3e6, "--host", host), least)

    def limiter(self) -> None:
        jobs, bundle = round(100_000 * self.scale), PEERS / "limiter.cjs"
        source = (BENCH / "peers/limiter.mjs").read_text().replace("100_000", str(jobs))
        esbuild = [PEERS / "node_modules/.bin/esbuild", "--bundle", "--platform=node", "--log-level=warning", f"--outfile={bundle}"]
        subprocess.run(esbuild, input=source.encode(), cwd=PEERS, check=True)
        ours = [self.loopsim, "run", bundle, "--host", "node", "--no-files"]
        both = pairs(ours, [self.node, BENCH / "peers/limiter_faketimers.cjs", bundle], self.rounds)
        if any(int(timing.printed) != jobs for timing in both[0]):
            sys.exit("not all jobs went through the limiter")
        heading("Promises", "loopsim", f"fake-timers on Node {self._node_version()}", "Ratio", "Target")
        row(f"{jobs:,} jobs through p-limit", *(f"{seconds:.2f} s" for seconds in medians(both)), f"{ratio(both):.2f}", target("1", ratio(both) <= 1))

    def rows(self) -> None:
        count = max(2, round(5000 * self.scale))

        def per_row(language: str) -> Timing:
            """What a sweep of one row takes is no part of it."""
            sweep = [self.loopsim, "sweep", BENCH / f"fifty-timers.{language}", "--jobs", 1, "--json", "--no-files", "--reps"]
            many, one = once([*sweep, count + 1]), once([*sweep, 1])
            return Timing((many.seconds - one.seconds) / count, many.megabytes, many.printed)

        both = pairs("js", "rhai", self.rounds, per_row)
        heading("A row of a sweep", "JavaScript", "Rhai", "Ratio", "Target")
        row("50 timers", *(f"{seconds * 1e3:.2f} ms" for seconds in medians(both)), f"{ratio(both):.2f}", target("3", ratio(both) <= 3))

    def capture(self) -> None:
        seconds = 600 * self.scale
        run = [self.loopsim, "run", "captured-shop", "-p", "rate=200", "--until", f"{seconds}s", "--json"]
        both = pairs([*run, "--no-files"], [*run, "--out", OUT], self.rounds)
        if not json.loads(both[0][0].printed)["capacity"]:
            sys.exit("the replay found no capacity")
        heading(f"{seconds:g} s of a capture at 200 requests a second", "Time", "Times real time", "Target")
        for title, taken in zip(("with its capacity", "and with all files, the load curve and the fixes"), medians(both)):
            row(title, f"{taken:.2f} s", f"{seconds / taken:.0f}", target("300", seconds / taken >= 300))

    def trace(self) -> None:
        long = PEERS / "long-trace.json"
        # In a process of its own, since a child's peak memory starts from this one's.
        once([sys.executable, BENCH / "long-trace.py", min((ROOT / "scenarios").glob("*.json.gz")), 100 * self.scale, long])
        both = pairs([self.loopsim, "list", long], [self.node, "-e", "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))", long], self.rounds)
        heading(f"Reading a trace of {long.stat().st_size / 1e6:.0f} MB", "`loopsim list`", f"`JSON.parse` in Node {self._node_version()}", "Ratio", "Target")
        row("Time", *(f"{seconds:.2f} s" for seconds in medians(both)), f"{ratio(both):.2f}", target("1", ratio(both) <= 1))
        ours, theirs = medians(both, "megabytes")
        row("Peak memory", f"{ours:.0f} MB", f"{theirs:.0f} MB", f"{ours / theirs:.2f}", target("below 1", ours < theirs))
        long.unlink()

    def workbench(self) -> None:
        times = json.loads(once([self.node, BENCH / "workbench.mjs", self.loopsim, 2 * self.rounds]).printed)
        heading("From a change of a parameter to its frame", "Median", "Slowest", "Target")
        for name, each in sorted(times.items(), key=lambda item: median(item[1])):
            row(name, f"{median(each):.0f} ms", f"{max(each):.0f} ms", target("200 ms", median(each) <= 200))

    def start(self) -> None:
        heading("A short scenario, with `--no-files`", "Start to exit", "Share of `node -e 0`")
        for title, name in (("JavaScript", BENCH / "ten-lines.js"), ("Rhai", "promise-order")):
            both = pairs([self.loopsim, "run", name, "--no-files", "--json"], [self.node, "-e", "0"], 10 * self.rounds)
            row(title, f"{medians(both)[0] * 1e3:.1f} ms", f"{ratio(both):.2f}")

    def growth(self) -> None:
        hold, many = self._hold, ("-p", "timers=10000", "--ideal")
        changes = {
            "All files, with JavaScript tasks": (hold("hold.js", 1e6), hold("hold.js", 1e6, files=True)),
            "All files, with Rhai tasks": (hold("hold.rhai", 1e6), hold("hold.rhai", 1e6, files=True)),
            "All files, with `busy` tasks": (hold("hold-busy.rhai", 1e6), hold("hold-busy.rhai", 1e6, files=True)),
            "Ten times the tasks": (hold("hold.js", 1e6), hold("hold.js", 1e7)),
            "Ten times the pending timers": (hold("hold.js", 1e6, "--ideal"), hold("hold.js", 1e6, *many, timers=10_000)),
            "Ten times the tasks, both with files": (hold("hold-busy.rhai", 1e6, files=True), hold("hold-busy.rhai", 1e7, files=True)),
        }
        heading("The change", "Time", "Ratio", "Peak memory")
        for title, (base, changed) in changes.items():
            both = pairs(base, changed, (self.rounds + 1) // 2)
            row(title, "{:.2f} s to {:.2f} s".format(*medians(both)), f"{1 / ratio(both):.1f}", "{:.0f} MB to {:.0f} MB".format(*medians(both, "megabytes")))

    def build(self) -> None:
        def first_command(commit: str) -> Timing:
            """On two cores, with nothing built. The crates are fetched before the clock starts."""
            with tempfile.TemporaryDirectory() as folder:
                archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
                subprocess.run(["tar", "--extract"], input=archive.stdout, cwd=folder, check=True)
                once(["cargo", "fetch", "--locked"], Path(folder))
                cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
                env = {**os.environ, "CARGO_TARGET_DIR": f"{folder}/target", "RUSTC_WRAPPER": ""}
                return once(["taskset", "--cpu-list", cores, "cargo", "run", "--release", "--", "run", "timer-drift"], Path(folder), env)

        both = pairs("HEAD", LEAN_COMMIT, self.rounds, first_command)
        heading("From nothing, on two cores", "The last commit", LEAN_COMMIT, "Ratio", "Target")
        row("The README's first command", *(f"{seconds:.0f} s" for seconds in medians(both)), f"{ratio(both):.2f}", target("1.5", ratio(both) <= 1.5))

    def _node_version(self) -> str:
        return once([self.node, "--version"]).printed.decode().lstrip("v").split(".")[0]


def install_peers() -> None:
    if not (PEERS / "bin/python").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "--quiet", "simpy==4.1.*"], check=True)
    if not all((PEERS / "node_modules" / package.rsplit("@", 1)[0]).exists() for package in PACKAGES):
        subprocess.run(["npm", "install", "--silent", "--prefix", PEERS, *PACKAGES], check=True)


def main() -> None:
    names = [name for name in vars(Tables) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=5, help="how many pairs make a figure (5)")
    parser.add_argument("--only", nargs="+", choices=names, default=[name for name in names if name != "build"],
                        help="the tables to print (all but build, which takes two whole builds a round)")
    parser.add_argument("--node", default="node", help="the Node of the peers; the targets are set against Node 24")
    parser.add_argument("--binary", type=Path, help="time this loopsim, and build none")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the size of the work, for a quick trial")
    options = parser.parse_args()
    if options.only != ["build"]:
        install_peers()
        if not options.binary:
            subprocess.run(["cargo", "build", "--release", "--workspace", "--bins", "--examples"], cwd=ROOT, check=True)
    for name in options.only:
        getattr(Tables(options), name)()
    shutil.rmtree(OUT, ignore_errors=True)


if __name__ == "__main__":
    main()
