// run, sweep and explore as functions. index.d.ts says what they take and give.
'use strict';

const { spawn } = require('node:child_process');
const { statSync } = require('node:fs');
const { text } = require('node:stream/consumers');
const { cannotStart, findBinary } = require('./binary.js');
const { pathOf, wordsOf } = require('./flags.js');

/** The script threw or hit a limit, or a check or a budget failed. There is still a document. */
const FAILED = 1;

class LoopsimError extends Error {
  /**
   * @param {string} message
   * @param {number | null} status
   * @param {unknown} result
   */
  constructor(message, status, result) {
    super(message);
    this.name = 'LoopsimError';
    this.status = status;
    // A test runner prints what can be enumerated, and this would bury the message.
    Object.defineProperty(this, 'result', { value: result });
  }
}

/**
 * @param {string} command
 * @param {import('./index').Place} scenario
 * @param {import('./index').Options} [options]
 * @returns {Promise<any>}
 */
async function execute(command, scenario, { cwd = '.', signal, reject = true, ...flags } = {}) {
  const [words, binary, folder] = [wordsOf(command, scenario, flags), findBinary(), pathOf(cwd)];
  // A missing folder would look like a missing binary.
  statSync(folder);
  signal?.throwIfAborted();
  const env = { ...process.env, NO_COLOR: '1' };
  const child = spawn(binary, words, { cwd: folder, env, signal, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
  const ended = new Promise((resolve, fail) => {
    child.on('error', (cause) => fail(signal?.aborted ? signal.reason : cannotStart(binary, cause)));
    child.on('close', resolve);
  });
  const [status, printed, remarks] = await Promise.all([ended, text(child.stdout), text(child.stderr)]);

  const result = parse(printed);
  if (result && (status === 0 || (status === FAILED && !reject))) return result;
  throw new LoopsimError(remarks.trim() || `${binary} gave no result, and ended with ${child.signalCode ?? `status ${status}`}`, status, result);
}

/**
 * @param {string} printed
 * @returns {unknown} undefined if it is no document
 */
function parse(printed) {
  try {
    return JSON.parse(printed);
  } catch {
    return undefined;
  }
}

/** @type {typeof import('./index').run} */
exports.run = (scenario, options) => execute('run', scenario, options);
/** @type {typeof import('./index').sweep} */
exports.sweep = (scenario, options) => execute('sweep', scenario, options);
/** @type {typeof import('./index').explore} */
exports.explore = (scenario, options) => execute('explore', scenario, options);
exports.LoopsimError = LoopsimError;
