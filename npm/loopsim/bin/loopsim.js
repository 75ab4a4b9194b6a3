#!/usr/bin/env node
// Runs the binary, and ends as it does.
'use strict';

const { spawn } = require('node:child_process');
const { isatty } = require('node:tty');
const { cannotStart, findBinary } = require('../lib/binary.js');

/** The status of loopsim for anything that keeps it from simulating. */
const BAD_INPUT = 2;
/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * @param {unknown} error
 * @returns {never}
 */
function giveUp(error) {
  console.error(`loopsim: ${error instanceof Error ? error.message : error}`);
  process.exit(BAD_INPUT);
}

try {
  const binary = findBinary();
  const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });
  // A terminal sends Ctrl-C to the binary too, and a second one would make it drop the results that it has.
  const isInTerminal = [0, 1, 2].some(isatty);
  for (const signal of SIGNALS) process.on(signal, () => (signal === 'SIGINT' && isInTerminal) || child.kill(signal));
  child.on('error', (cause) => giveUp(cannotStart(binary, cause)));
  child.on('exit', (status, signal) => {
    process.exitCode = status ?? 1;
    for (const each of SIGNALS) process.removeAllListeners(each);
    if (signal) process.kill(process.pid, signal);
  });
} catch (error) {
  giveUp(error);
}
