#!/usr/bin/env bash
# Writes two npm tarballs into DIR: `loopsim`, and the package with the binary for this machine.
#
#   scripts/pack-npm.sh DIR [BINARY]     without BINARY, it builds the release one
set -euo pipefail
if [ $# -lt 1 ] || [ $# -gt 2 ] || [[ $1 == -* ]]; then
  echo "usage: scripts/pack-npm.sh DIR [BINARY]" >&2
  exit 2
fi
checkout=$(cd "$(dirname "$0")/.." && pwd)
binary=${2:-}
if [ -z "$binary" ]; then
  # Only cargo knows where its settings put the binary.
  binary=$(cd "$checkout" && cargo build --release --locked --bin loopsim --message-format json-render-diagnostics |
    node --print 'fs.readFileSync(0, "utf8").trim().split("\n").map((line) => JSON.parse(line).executable).findLast(Boolean)')
fi
if [ ! -x "$binary" ]; then
  echo "$binary is not a program" >&2
  exit 2
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
node "$checkout/npm/stage.js" "$binary" "$scratch"
mkdir -p "$1"
cd "$1"
npm pack --loglevel warn "$scratch/loopsim" "$scratch/platform"
