// A browser's `Worker`, from outside and from within.
'use strict';
const host = require('host');
const { EventTarget, MessageEvent, fire, defineHandlers } = require('event-target');
const { pack, unpack, send } = require('clone');
const { ErrorEvent, watchers } = require('browser/window');

const messageEvent = (packed) => new MessageEvent('message', { data: unpack(packed) });

class Worker extends EventTarget {
  #port;
  #thread;
  #isTerminated = false;

  /** @param {string | URL} script */
  constructor(script) {
    super();
    const url = String(script);
    const blob = require('url').blobs.get(url);
    const inline =
      (blob && require('encoding').decode(require('blob').bytesOf(blob))) ??
      (url.startsWith('data:') ? decodeURIComponent(url.slice(url.indexOf(',') + 1)) : undefined);
    const file = inline ?? host.findFile('', url.replace(/^\//, './'));
    [this.#port, this.#thread] = host.spawnWorker(host.site(), () => {}, file, inline !== undefined, null);
    host.listenToPort(this.#port, host.site(), (packed) => this.#receive(packed));
  }

  #receive(packed) {
    if (this.#isTerminated) return;
    if (packed.kind === 'message') fire(this, messageEvent(packed), true);
    else fire(this, new ErrorEvent('error', { cancelable: true, message: packed.data }), true);
  }

  postMessage(value, options) {
    send(this.#port, pack(value, options, true));
  }

  terminate() {
    this.#isTerminated = true;
    host.terminateWorker(this.#port, this.#thread);
  }
}
defineHandlers(Worker.prototype, 'message error');

const [ownPort] = host.workerSetup() ?? [];

function startAsWorker() {
  const receive = (packed) => fire(globalThis, messageEvent(packed), true);
  host.listenToPort(ownPort, host.site(), receive);
  host.hooks.unhandledError = (message) => send(ownPort, pack(message, [], true), 'error');
  // With no listener and nothing pending, the thread can be let go.
  watchers.push((type, count, first) => {
    if (type !== 'message') return;
    host.listenToPort(ownPort, host.site(first), receive);
    host.referencePort(ownPort, count > 0);
  });
}

module.exports = {
  Worker,
  startAsWorker,
  postMessage: (value, options) => send(ownPort, pack(value, options, true)),
  // The running task ends first; no other runs.
  close: () => host.queueTask('input', host.site(), host.closeThread),
  importScripts: (...urls) => urls.forEach((url) => host.loadFile(host.findFile('', url))),
};
