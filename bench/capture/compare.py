#!/usr/bin/env python3
"""Captures each server, predicts from the capture, and compares that with real runs. Prints the tables of docs/capture-accuracy.md.

Captures and real figures are kept in target/capture-bench, so a second run only predicts. Delete them to measure again.

Usage: pg_virtualenv bench/capture/compare.py [SERVER...]     (20 minutes on a quiet machine; needs cargo, npm, PostgreSQL)
"""

import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
TARGET = HERE.parent.parent / "target"
WORK = TARGET / "capture-bench"
LOOPSIM = os.environ.get("LOOPSIM", str(TARGET / "release/loopsim"))
PORT, STUB_PORT = 38100, 38101
SECONDS, CAPTURE_SECONDS = 20, 40
QUANTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99}
LOADS = {"50%": 0.5, "70%": 0.7}
Figures = dict[str, float]


@dataclass
class Change:
    """One change, as the real server takes it and as a replay does. `*` stands for the label of the one limiter."""

    what_if: str
    env: dict[str, str] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)


CHANGES = {
    "orders-express": Change("cost[GET /summary]=0.25", env={"SUMMARY_ROWS": "500"}),
    "login-fastify": Change("host.pool_size=16", env={"UV_THREADPOOL_SIZE": "16"}),
    "gateway-fastify": Change("limit[*]=8", env={"CONNECTIONS": "8"}),
    "shop": Change("period[rebuildIndex]=250", env={"INDEX_EVERY_MS": "250"}),
    "notes-pg": Change("limit[*]=6", env={"CONNECTIONS": "6"}),
    "json-server": Change("share[GET /orders/:id]=3", weights={"/orders/17": 3}),
}


@contextmanager
def serving(name: str, *before: str, env: dict[str, str] | None = None, port: int = PORT) -> Iterator[int]:
    ports = {"PORT": str(port), "STUB_PORT": str(STUB_PORT)}
    process = subprocess.Popen([*before, "node", f"{name}.js"], cwd=WORK, env=os.environ | ports | (env or {}))
    try:
        while socket.socket().connect_ex(("127.0.0.1", port)) != 0:
            if process.poll() is not None:
                sys.exit(f"{name} did not start")
            time.sleep(0.1)
        yield process.pid
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()


def load(name: str, weights: dict[str, float] | None = None, **flags: float) -> dict:
    mix = json.loads(re.search(r"^// routes: (.*)$", (WORK / f"{name}.js").read_text(), re.MULTILINE)[1])
    mix = {route: share * (weights or {}).get(route, 1) for route, share in mix.items()}
    (WORK / "mix").write_text("// routes: " + json.dumps({route: share / sum(mix.values()) for route, share in mix.items()}))
    words = [f"--{flag}={value}" for flag, value in flags.items()]
    result = json.loads(subprocess.check_output(["node", "load.mjs", "--server=mix", f"--port={PORT}", *words], cwd=WORK))
    if result["errors"] > result["count"] / 100:
        sys.exit(f"{name} failed {result['errors']} requests")
    return result


def saturate(name: str) -> float:
    return load(name, closed=48, warmup=6, seconds=8)["throughput"]


def measure(name: str) -> dict:
    """Four fresh processes: one that sets the loads, one that is captured, the reference, and the changed one."""
    with serving(name):
        capacity = saturate(name)
        rates = {column: round(share * capacity) for column, share in LOADS.items()}
        second = {"capacity": capacity} | {column: load(name, rate=rate, seconds=SECONDS, seed=1) for column, rate in rates.items()}
    with serving(name, LOOPSIM, "capture", "--out", f"{name}.loopcap", "--"):
        load(name, rate=rates["50%"], seconds=CAPTURE_SECONDS, seed=2)
    with serving(name):
        real = {"capacity": saturate(name)} | {column: load(name, rate=rate, seconds=SECONDS, seed=3) for column, rate in rates.items()}
    with serving(name, env=CHANGES[name].env):
        load(name, closed=48, seconds=6)
        real["change"] = load(name, CHANGES[name].weights, rate=rates["70%"], seconds=SECONDS, seed=4)
    return {"rates": rates, "real": real, "second": second}


def loopsim(command: str, name: str, *flags: str) -> dict:
    return json.loads(subprocess.run([LOOPSIM, command, f"{name}.loopcap", "--json", *flags], cwd=WORK, capture_output=True).stdout)


def predict(name: str, rates: Figures) -> dict:
    def replay(rate: float, *flags: str) -> Figures:
        metrics = loopsim("run", name, "--no-files", "--until=120s", "-p", f"rate={rate}", *flags)["metrics"]
        return metrics["request.latency"] | {"band": [metrics[f"request.latency_{end}"] for end in ("low", "high")]}

    limits = [param for param in loopsim("list", name)["params"] if param.startswith("limit[")]
    what_if = CHANGES[name].what_if.replace("limit[*]", limits[0] if limits else "limit[not found]")
    figures = {"capacity": loopsim("run", name, "--no-files")["capacity"]["rate"], "change": replay(rates["70%"], "-p", what_if)}
    return figures | {column: replay(rate) for column, rate in rates.items()}


def single_queue(name: str, rates: Figures) -> dict:
    """M/G/1, by Lindley's recursion: only the loop queues, and each request takes its route's captured means."""
    routes = loopsim("list", name)["routes"]
    draw = random.Random(1)
    requests = draw.choices(routes, [route["count"] for route in routes], k=100_000)
    figures: dict = {"capacity": 1000 * len(requests) / sum(route["loop_ms"] for route in requests)}
    for column, rate in rates.items():
        backlog, latencies = 0.0, []
        for route in requests:
            backlog = max(0.0, backlog - draw.expovariate(rate / 1000)) + route["loop_ms"]
            latencies.append(backlog + route["pool_ms"] + route["downstream_ms"])
        latencies.sort()
        figures[column] = {stat: latencies[int(share * len(latencies))] for stat, share in QUANTILES.items()}
    return figures


def errors(guess: dict, real: dict, column: str) -> list[float]:
    if column not in guess:
        return []
    pairs = [(guess[column], real[column])] if column == "capacity" else [(guess[column][stat], real[column][stat]) for stat in QUANTILES]
    return [max(one / other, other / one) for one, other in pairs]


def print_table(header: str, rows: dict[str, list[tuple[dict, dict]]]) -> None:
    print(f"\n| {header} | Capacity | Latency at 50% | Latency at 70% | The change |\n|---|--:|--:|--:|--:|")
    for title, pairs in rows.items():
        cells = [[error for guess, real in pairs for error in errors(guess, real, column)] for column in ("capacity", *LOADS, "change")]
        print(f"| {title} |", " | ".join(f"{median(cell):.2f}" if cell else "" for cell in cells), "|")


def overhead_us() -> float:
    """The processor time that the recorder adds to a request of cheap-koa.js: the median of three pairs of processes."""

    def cost(*before: str) -> float:
        with serving("cheap-koa", *before) as pid:
            server = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[-1] if before else pid
            used = lambda: int(Path(f"/proc/{server}/schedstat").read_text().split()[0]) / 1000
            load("cheap-koa", closed=16, seconds=3)
            began = used()
            sent = load("cheap-koa", closed=16, seconds=3)["sent"]
            return (used() - began) / sent

    return median(cost(LOOPSIM, "capture", "--out", "cheap-koa.loopcap", "--") - cost() for _ in range(3))


def main() -> None:
    if "LOOPSIM" not in os.environ:
        subprocess.run(["cargo", "build", "--release"], cwd=HERE, check=True)
    shutil.copytree(HERE / "servers", WORK, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent"], cwd=WORK, check=True)
    measured = {}
    with serving("stub", port=STUB_PORT):
        for name in sys.argv[1:] or CHANGES:
            kept = WORK / f"{name}.real.json"
            if not kept.exists():
                kept.write_text(json.dumps(measure(name)))
            measured[name] = json.loads(kept.read_text())
    replays = {name: (predict(name, one["rates"]), one["real"]) for name, one in measured.items()}
    print_table("Prediction from", {
        "a capture at 50% load": list(replays.values()),
        "a second real process (the noise)": [(one["second"], one["real"]) for one in measured.values()],
        "one queue with the captured costs (M/G/1)": [(single_queue(name, one["rates"]), one["real"]) for name, one in measured.items()],
    })
    print_table("Server", {f"`{name}`, {pair[1]['capacity']:.0f} requests/s": [pair] for name, pair in replays.items()})
    for column in (*LOADS, "change"):
        cells = [([end[stat] for end in guess[column]["band"]], real[column][stat]) for guess, real in replays.values() for stat in QUANTILES]
        print(f"{column}: the band holds {sum(low <= real <= high for (low, high), real in cells)} of {len(cells)} real figures")
    if not sys.argv[1:]:
        print(f"The recorder adds {overhead_us():.0f} µs to a request of cheap-koa.js")


if __name__ == "__main__":
    main()
