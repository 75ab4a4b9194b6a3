#!/usr/bin/env python3
"""Makes a long Chrome trace by repeating a short one, as if its user had done the same again and again.

Usage: bench/long-trace.py SHORT.json.gz MEGABYTES LONG.json
"""

import gzip
import json
import sys
from collections import Counter
from typing import Any, Iterator

Event = dict[str, Any]

# What a trace says once, at its start.
ONCE = {"TracingStartedInBrowser", "Profile", "CpuProfiler::StartProfiling"}
# The times within an event's arguments, each with the microseconds in its unit.
TIMES = {"timeStamp": 1e3, "processingStart": 1e3, "processingEnd": 1e3, "enqueuedToMainThreadTime": 1e3,
         "commitFinishTime": 1e3, "finishTime": 1e6, "requestTime": 1e6}
INTERACTIONS_PER_COPY = 100_000


def later(value: Any, micros: int, copy: int) -> Any:
    """`value` with its times moved on, and with interactions of its own."""
    if not isinstance(value, dict):
        return value
    moved = {key: inner + micros / TIMES[key] if key in TIMES and inner else later(inner, micros, copy) for key, inner in value.items()}
    if moved.get("interactionId"):
        moved["interactionId"] += copy * INTERACTIONS_PER_COPY
    return moved


def repeat(events: list[Event], copy: int, period: int) -> Iterator[Event]:
    """The events of one more copy. Each profile goes on, with no new nodes and a gap up to the copy's first sample."""
    sampled: Counter[tuple[int, str]] = Counter()
    for event in events:
        if event["name"] == "ProfileChunk":
            sampled[event["pid"], event["id"]] += sum(event["args"]["data"].get("timeDeltas", []))
    for event in events:
        if event["ph"] == "M" or event["name"] in ONCE:
            continue
        event = {**later(event, copy * period, copy), "ts": event["ts"] + copy * period}
        if event["name"] == "ProfileChunk":
            data = event["args"]["data"]
            data.get("cpuProfile", {}).pop("nodes", None)
            if data.get("timeDeltas") and (event["pid"], event["id"]) in sampled:
                gap = period - sampled.pop((event["pid"], event["id"]))
                data["timeDeltas"] = [data["timeDeltas"][0] + gap, *data["timeDeltas"][1:]]
        yield event


def main(short: str, megabytes: float, long: str) -> None:
    with gzip.open(short) as file:
        events = json.load(file)["traceEvents"]
    timed = [event for event in events if event["ph"] != "M" and event["ts"] > 0]
    period = max(event["ts"] + event.get("dur", 0) for event in timed) - min(event["ts"] for event in timed) + 1000
    with open(long, "w") as file:
        def write(some: Any) -> None:
            file.write(",\n".join(json.dumps(event, separators=(",", ":")) for event in some))

        file.write('{"traceEvents":[\n')
        write(events)
        copy = 1
        while file.tell() < megabytes * 1e6:
            file.write(",\n")
            write(repeat(events, copy, period))
            copy += 1
        file.write("\n]}\n")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], float(sys.argv[2]), sys.argv[3])
