// `node:worker_threads`.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const { MessageChannel, MessagePort, portToParent } = require('messages/node');
const { pack, unpack, send } = require('clone');
const { listenToWorker, sendOutputTo, recordSent } = require('worker_threads/output');
const { refuseMembers, unmodelled } = require('errors');

class Worker extends EventEmitter {
  #port;
  #thread;
  #exitCode;

  /** @param {string | URL} script @param {{eval?: boolean, workerData?: unknown, transferList?: object[]}} [options] */
  constructor(script, options = {}) {
    super();
    const stray = Object.keys(options).find(
      (key) => !['eval', 'workerData', 'transferList', 'name', 'type'].includes(key),
    );
    if (stray) unmodelled(`the Worker option ${stray}`);
    const source = options.eval ? script : host.findFile('', String(script));
    const data = pack(options.workerData, options.transferList, true);
    [this.#port, this.#thread] = host.spawnWorker(
      host.site(),
      (code) => this.#exited(code),
      source,
      options.eval,
      data,
    );
    host.listenToPort(this.#port, host.site(), (packed) => this.emit(packed.kind, unpack(packed)));
    listenToWorker(host.internalPort(this.#port), () => this.emit('online'));
  }

  /** @param {number} code */
  #exited(code) {
    this.#exitCode = code;
    this.emit('exit', code);
  }

  get threadId() {
    return this.#exitCode === undefined ? this.#thread : -1;
  }

  postMessage(value, options) {
    send(this.#port, pack(value, options, true));
  }

  terminate() {
    if (this.#exitCode !== undefined) return Promise.resolve();
    this.ref();
    host.terminateWorker(this.#port, this.#thread);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref() { host.referenceWorker(this.#port, this.#thread, true); }
  unref() { host.referenceWorker(this.#port, this.#thread, false); }
}
refuseMembers('Worker', Worker.prototype, 'stdin stdout stderr performance resourceLimits getHeapSnapshot');

const [ownPort, data] = host.workerSetup() ?? [];

function startAsWorker() {
  require('process');
  sendOutputTo(host.internalPort(ownPort));
  host.hooks.postedToParent = () => recordSent('message');
  host.hooks.unhandledError = (error) => {
    host.hooks.flushOutput();
    send(ownPort, pack(error, [], true), 'error');
  };
}

module.exports = {
  startAsWorker,
  api: {
    Worker,
    MessageChannel,
    MessagePort,
    isMainThread: !host.thread,
    threadId: host.thread,
    parentPort: host.thread ? portToParent(ownPort) : null,
    workerData: host.thread ? unpack(data) : null,
  },
};
