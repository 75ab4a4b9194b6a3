#!/usr/bin/env python3
"""Runs Node's own tests on loopsim, one at a time, and counts the passes of each family.

CHECKOUT is a copy of github.com/denoland/node_test. Without --list, the tests are those of the families below that
need no flag, no internal module and no helper beyond common.js. Some of those also fail on real Node 24.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
FAMILIES = {
    "timers, ticks, events": r"timers|next-tick|microtask|promise|event-emitter|events-",
    "web streams": r"webstream|whatwg-(readable|writable|transform|webstreams)",
    "streams": r"stream\d?-",
    "AsyncLocalStorage": r"async-local-storage",
    "Buffer, URL": r"buffer-|whatwg-url",
    "http": r"http-",
}
MODULES = set(
    "assert async_hooks buffer crypto diagnostics_channel events fs http net os path perf_hooks process querystring "
    "stream string_decoder timers url util worker_threads zlib".split()
)
HELPERS = set(re.findall(r"^  (\w+):", (HERE / "common.js").read_text(), re.M))
COMMON = re.compile(r"""require\(['"]\.\./common['"]\)""")


def family_of(name: str) -> str:
    return next((family for family, start in FAMILIES.items() if re.match(f"test-({start})", name)), "other")


def is_public(source: str) -> bool:
    required = re.findall(r"""require\(['"](?:node:)?([^'"]+)['"]\)""", COMMON.sub("", source))
    picked = re.findall(r"\{([^{}]*)\} = (?:common\b|" + COMMON.pattern + ")", source)
    helpers = re.findall(r"\bcommon\.(\w+)", source) + re.findall(r"\w+", " ".join(picked))
    return "// Flags:" not in source and {name.split("/")[0] for name in required} <= MODULES and set(helpers) <= HELPERS


def failure_of(test: Path, folder: Path, options: argparse.Namespace) -> str | None:
    """The first line of what went wrong."""
    copy = folder / test.name
    copy.write_text(COMMON.sub("require('./common.js')", test.read_text()))
    command = [options.loopsim, "run", copy.name, "--host", "node24", "--until", "1h", "--no-files", "--json"]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=options.timeout)
    except subprocess.TimeoutExpired:
        return f"no end after {options.timeout} s"
    result = json.loads(done.stdout or "{}")
    if result.get("end") == "finished" and result.get("exit") == 0:
        return None
    if options.verbose:
        print(*result.get("lines", []), *result.get("error_lines", []), done.stderr, sep="\n")
    said = [line.removeprefix("error: ") for line in done.stderr.splitlines() if line.startswith("error")]
    return (said or [f"{result.get('end')}, exit {result.get('exit')}: {''.join(result.get('lines', [])[-1:])}"])[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("filter", nargs="?", default="", help="a regular expression that a test's name must contain")
    parser.add_argument("--list", type=Path, help="a file with the names of the tests")
    parser.add_argument("--any-family", action="store_true", help="also take public tests outside the families")
    parser.add_argument("--names", action="store_true", help="only print the names")
    parser.add_argument("--verbose", "-v", action="store_true", help="print all that a failed test said")
    parser.add_argument("--loopsim", type=lambda path: Path(path).resolve(), default=HERE / "../../target/debug/loopsim")
    parser.add_argument("--timeout", type=float, default=20, help="seconds for each test")
    options = parser.parse_intermixed_args()

    tests = options.checkout / "test/parallel"
    names = options.list.read_text().split() if options.list else sorted(test.name for test in tests.glob("*.js"))
    names = [name for name in names if re.search(options.filter, name)]
    if not options.list:
        names = [name for name in names if options.any_family or family_of(name) != "other"]
        names = [name for name in names if is_public((tests / name).read_text())]
    if options.names:
        return print(*names, sep="\n")

    passed: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(HERE / "common.js", folder)
        (Path(folder) / "package.json").write_text('{"type": "commonjs"}')
        for name in names:
            if failure := failure_of(tests / name, Path(folder), options):
                print(f"FAIL {name}: {failure.removeprefix(name + ':')[:200]}", flush=True)
            else:
                passed[family_of(name)] += 1
    for family, count in Counter(map(family_of, names)).items():
        print(f"{family}: {passed[family]} of {count} ({100 * passed[family] // count}%)")


if __name__ == "__main__":
    main()
