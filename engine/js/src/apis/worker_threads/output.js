// A worker's output goes through its parent's loop, on Node's own port between the two. Each stream has one write in
// flight, and holds back the rest until the parent asks for more (lib/internal/worker/io.js).
'use strict';
const host = require('host');
const { pack, send } = require('clone');

/** @param {number} port @param {string} kind @param {unknown} [data] */
const post = (port, kind, data) => send(port, pack(data, [], true), kind);

/** The parent's side. @param {number} port @param {() => void} onOnline */
function listenToWorker(port, onOnline) {
  host.listenToPort(port, host.site(), ({ kind, data }) => {
    if (kind === 'online') return onOnline();
    require('console').write(data, kind === 'stderr');
    return post(port, kind);
  });
  // The parent's streams start to flow, and so ask before anything has come.
  post(port, 'both');
}

const lastSent = { output: -Infinity, message: -Infinity };

/** The two kinds use two ports, between which a real parent races. @param {'output' | 'message'} kind */
function recordSent(kind) {
  lastSent[kind] = host.peekClock();
  if (Math.abs(lastSent.output - lastSent.message) <= host.settings.worker_print_race_ms) {
    host.leaveOutChoice("whether a worker's print or its message reaches the parent first");
  }
}

/** The worker's side. @param {number} port */
function sendOutputTo(port) {
  /** For each stream with a write in flight, what has been written since. @type {Map<string, string[]>} */
  const heldBack = new Map();
  let isExiting = false;

  /** @param {string} stream @param {string} text */
  function write(stream, text) {
    if (heldBack.has(stream)) return void heldBack.get(stream).push(text);
    if (!isExiting) heldBack.set(stream, []);
    host.payForWorkerPrint();
    post(port, stream, text);
    return recordSent('output');
  }

  /** @param {string} stream */
  function release(stream) {
    const text = heldBack.get(stream)?.join('');
    heldBack.delete(stream);
    if (text) write(stream, text);
  }

  host.hooks.write = (text, toStderr) => {
    write(toStderr ? 'stderr' : 'stdout', text);
    host.referencePort(port, heldBack.size > 0);
    // An exit that nobody listens for is no task, unless it has output to send.
    if (heldBack.get(toStderr ? 'stderr' : 'stdout')?.length) host.hooks.exit ??= host.hooks.flushOutput;
  };
  host.hooks.flushOutput = () => {
    isExiting = true;
    ['stdout', 'stderr'].forEach(release);
  };
  host.listenToPort(port, host.describedSite('more output'), ({ kind }) => {
    (kind === 'both' ? ['stdout', 'stderr'] : [kind]).forEach(release);
    host.referencePort(port, heldBack.size > 0);
  });
  post(port, 'online');
}

module.exports = { listenToWorker, sendOutputTo, recordSent };
