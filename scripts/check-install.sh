#!/usr/bin/env bash
# Installs the last commit in both ways, and runs the three jobs with each outside the checkout.
#
#   scripts/check-install.sh [--debug]     --debug builds in a fraction of the time
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

three_jobs() {
  mkdir "$1/work"
  cd "$1/work"
  ../bin/loopsim run microtask-starvation
  ../bin/loopsim run timer-drift
  ../bin/loopsim sweep timer-clamp --reps 2
  ../bin/loopsim new mine.js
  ../bin/loopsim run mine.js --no-files
  test -s out/timer-drift/drift.svg
  test -s out/timer-clamp/runs.csv
}

cargo install --locked --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" --root "$scratch/git" "$@" loopsim
(three_jobs "$scratch/git")

# The packages name each other by version, so each is unpacked and put in the registry's place.
cargo package --manifest-path "$checkout/Cargo.toml" --workspace --no-verify --target-dir "$scratch"
patches=()
for package in "$scratch"/package/*.crate; do
  tar --extract --file "$package" --directory "$scratch"
  folder=$(basename "$package" .crate)
  if [ "${folder%-*}" != loopsim ]; then patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'"); fi
done
cargo install "${patches[@]}" --path "$scratch"/loopsim-[0-9]* --root "$scratch/packaged" "$@"
(three_jobs "$scratch/packaged")
