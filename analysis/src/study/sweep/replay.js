/* global document, window */
// Gives the command that replays any row of runs.csv.
"use strict";

/** @type {[number, string, string][]} For each point: its runs, its first seed, and its own flags. */
const points = JSON.parse(document.getElementById("points").textContent);
const input = document.getElementById("row");
const output = document.getElementById("replay");
const command = output.textContent;

/**
 * @param {number} row counted from 1
 * @returns {string}
 */
function commandFor(row) {
  let rep = row - 1;
  for (const [runs, seed, flags] of Number.isInteger(row) && row > 0 ? points : []) {
    if (rep < runs) {
      return `${command}${flags} --seed ${BigInt.asUintN(64, BigInt(seed) + BigInt(rep) * BigInt(output.dataset.stride))}`;
    }
    rep -= runs;
  }
  return `The rows go from 1 to ${input.max}.`;
}

function show() {
  output.textContent = commandFor(Number(input.value));
}

input.addEventListener("input", show);
// After Back, a browser may put the old number into the box without an event.
window.addEventListener("pageshow", show);
show();
