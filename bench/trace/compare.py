#!/usr/bin/env python3
"""Compares what loopsim predicts from a trace with real runs of the real change, in Chromium.

Run `npm install` here first, and keep the machine quiet: it takes about ten minutes.
It prints the tables of docs/trace-accuracy.md.
"""
import argparse
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from statistics import mean, median

HERE = Path(__file__).resolve().parent
GOOD_MS = 200
# An error is a share of the real figure, but of no less than a frame, or for blocking time than a long task.
FLOORS = {"inp": 16, "mean": 16, "blocking": 50}
METRICS = {"inp": ("interaction.inp", "max"), "mean": ("interaction.latency", "mean"), "blocking": ("loop.blocking_time", "max")}

# Each real run of drive.mjs, and the what-ifs that stand for it.
CHANGES = {
    "plain@4": ["cost=4"],
    "react-sync@4": ["cost=4"],
    "react-transition@4": ["cost=4"],
    "vue@4": ["cost=4"],
    "load@4": ["cost=4"],
    "plain:cheap": ["cost[rankAll]=0.25"],
    "plain:yield": ["split[rankAll]=10"],
    "plain:timeout": ["split[rankAll]=10", "split_with=timeout"],
    "plain:yield@4": ["split[rankAll]=10", "cost=4"],
    "vue:cheap": ["cost[scoreAll]=0.25"],
    "vue:yield": ["split[scoreAll]=10"],
    "vue:worker": ["offload[scoreAll]=true"],
    "vue:yield@4": ["split[scoreAll]=10", "cost=4"],
    "load:cheap": ["cost[buildIndex]=0.25"],
    "load:yield": ["split[buildIndex]=10"],
}
Figures = dict[str, float]


def page_of(run: str) -> str:
    return run.split("@")[0].split(":")[0]


def real_figures(line: dict) -> Figures:
    return {"inp": line["inp"], "mean": mean(one["latency"] for one in line["interactions"]), "blocking": line["blocking"]}


def middle(runs: Iterable[Figures]) -> Figures:
    runs = list(runs)
    return {name: median(run[name] for run in runs) for name in FLOORS}


def error(name: str, predicted: Figures, real: Figures) -> float:
    return 100 * abs(predicted[name] - real[name]) / max(real[name], FLOORS[name])


def replay(loopsim: str, trace: Path, params: list[str]) -> Figures:
    """With the inputs at their recorded times, which the real runs keep too."""
    command = [loopsim, "run", trace, "--json", "--no-files", *(f"--param={param}" for param in params)]
    metrics = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["metrics"]
    return {name: metrics[metric][stat] for name, (metric, stat) in METRICS.items()}


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.0f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loopsim", default=str(HERE / "../../target/release/loopsim"))
    parser.add_argument("--out", type=Path, default=HERE / "../../out/trace-bench", help="traces that are here are used again")
    parser.add_argument("--reps", type=int, default=5, help="real runs of each page and change")
    options = parser.parse_args()
    pages = list(dict.fromkeys(map(page_of, CHANGES)))
    if not (options.out / "real.jsonl").exists():
        drive = ["node", HERE / "drive.mjs", "--out", options.out, "--reps", str(options.reps), *pages, *CHANGES]
        subprocess.run(drive, check=True, stdout=subprocess.DEVNULL)
    lines = [json.loads(line) for line in (options.out / "real.jsonl").read_text().splitlines()]
    runs = {run: [line for line in lines if line["run"] == run] for run in [*pages, *CHANGES]}

    print("The unchanged replay against its own trace, error in percent\n")
    row("Page", "INP, median", "worst", "Blocking time, median", "worst")
    for page in pages:
        pairs = [(replay(options.loopsim, options.out / line["file"], []), real_figures(line)) for line in runs[page]]
        errors = [[error(name, *pair) for pair in pairs] for name in ("inp", "blocking")]
        row(page, *(f"{stat(own):.1f}" for own in errors for stat in (median, max)))

    print("\nEach change, in ms. The predictions are the median over the page's traces\n")
    row("Change", "Real INP", "Predicted", "Times 4", "Real blocking", "Predicted", "Times 4")
    errors: dict[tuple[str, str], list[Figures]] = {}
    sides: dict[tuple[str, str], list[bool]] = {}
    for run, params in CHANGES.items():
        reals, traces = [real_figures(line) for line in runs[run]], runs[page_of(run)]
        is_slowdown = params == ["cost=4"]
        guesses = {"loopsim": [replay(options.loopsim, options.out / line["file"], params) for line in traces]}
        if is_slowdown:
            guesses["times 4"] = [{name: 4 * value for name, value in real_figures(line).items()} for line in traces]
        pairs = {who: [(one, middle(reals)) for one in all_] for who, all_ in guesses.items()}
        pairs["another real run"] = [(one, middle(reals[:nth] + reals[nth + 1:])) for nth, one in enumerate(reals)]
        for who, own in pairs.items():
            key = ("4 times slower" if is_slowdown else "a fix", who)
            errors.setdefault(key, []).extend({name: error(name, *pair) for name in FLOORS} for pair in own)
            sides.setdefault(key, []).extend((one["inp"] <= GOOD_MS) == (real["inp"] <= GOOD_MS) for one, real in own)
        cells = []
        for name in ("inp", "blocking"):
            values = [real[name] for real in reals]
            cells.append(f"{median(values):.0f} ({min(values):.0f} to {max(values):.0f})")
            cells += [middle(guesses[who])[name] if who in guesses else "" for who in ("loopsim", "times 4")]
        row(f"`{run}`", *(float(cell) if isinstance(cell, int) else cell for cell in cells))

    print("\nThe median error of a prediction from one trace, in percent\n")
    row("Change", "Prediction", "INP", "Mean interaction", "Blocking time", f"Right side of {GOOD_MS} ms")
    for key, own in errors.items():
        row(*key, *map(float, middle(own).values()), f"{sum(sides[key])} of {len(sides[key])}")


if __name__ == "__main__":
    main()
