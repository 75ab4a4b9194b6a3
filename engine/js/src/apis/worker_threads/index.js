// `node:worker_threads`.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const { MessageChannel, MessagePort, portToParent } = require('messages/node');
const { pack, unpack, send, ERRORS } = require('clone');
const { listenToWorker, sendOutputTo, recordSent } = require('worker_threads/output');
const { refuseMembers, unmodelled } = require('errors');
const { refuseOptions } = require('util/checks');
const { keepingStores } = require('async_hooks/context');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');
const [ownPort, data] = host.workerSetup() ?? [];
/** What `setEnvironmentData` has set, of which each new worker gets a copy. */
const environment = data ? unpack(data.inherited.environment) : new Map();

/** Unlike a posted error, an uncaught one keeps its name and fields, such as `code`. @param {unknown} error */
function packThrown(error) {
  if (!(error instanceof Error)) return pack([error], [], true);
  const listed = new Set();
  for (const key in error) listed.add(key);
  const fields = [...new Set([...listed, ...Object.getOwnPropertyNames(error), 'name'])].flatMap((key) => {
    try {
      return [[key, pack(error[key], [], true), listed.has(key)]];
    } catch {
      return [];
    }
  });
  const base = Object.keys(ERRORS).findLast((name) => error instanceof ERRORS[name]);
  return { ...pack([error], [], true), fields, base };
}

/** @param {ReturnType<typeof packThrown>} packed @returns {unknown} */
function unpackThrown(packed) {
  const [error] = unpack(packed);
  if (packed.fields) Object.setPrototypeOf(error, ERRORS[packed.base].prototype);
  for (const [key, value, enumerable] of packed.fields ?? []) {
    Object.defineProperty(error, key, { value: unpack(value), enumerable, writable: true, configurable: true });
  }
  return error;
}

class Worker extends EventEmitter {
  #port;
  #thread;
  #exitCode;

  /** @param {string | URL} script @param {{eval?: boolean, workerData?: unknown, transferList?: object[]}} [options] */
  constructor(script, options = {}) {
    super();
    refuseOptions('Worker', options, 'stdin stdout stderr resourceLimits');
    if (options.env === SHARE_ENV || options.execArgv?.length) unmodelled("a Worker's `SHARE_ENV` or `execArgv`");
    const source = options.eval ? script : host.findFile('', String(script));
    const data = pack(options.workerData, options.transferList, true);
    const env = Object.entries(options.env ?? require('process').process.env).map(([key, value]) => [key, `${value}`]);
    const argv = (options.argv ?? []).map(String);
    data.inherited = { env: Object.fromEntries(env), argv, environment: pack(environment, [], true) };
    [this.#port, this.#thread] = host.spawnWorker(
      host.site(),
      keepingStores((code) => this.#exited(code)),
      source,
      options.eval,
      data,
    );
    const receive = (packed) => this.emit(packed.kind, (packed.kind === 'error' ? unpackThrown : unpack)(packed));
    host.listenToPort(this.#port, host.site(), keepingStores(receive));
    listenToWorker(host.internalPort(this.#port), keepingStores(() => this.emit('online')));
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
refuseMembers('Worker', Worker.prototype, 'stdin stdout stderr performance resourceLimits getHeapSnapshot()');

function startAsWorker() {
  host.inherited = data.inherited;
  require('process');
  sendOutputTo(host.internalPort(ownPort));
  host.hooks.postedToParent = () => recordSent('message');
  host.hooks.unhandledError = (error) => {
    host.hooks.flushOutput();
    send(ownPort, packThrown(error), 'error');
  };
}

module.exports = {
  startAsWorker,
  api: {
    Worker,
    MessageChannel,
    MessagePort,
    SHARE_ENV,
    getEnvironmentData: (key) => environment.get(key),
    setEnvironmentData(key, value) {
      if (value === undefined) environment.delete(key);
      else environment.set(key, value);
    },
    isMainThread: !host.thread,
    threadId: host.thread,
    parentPort: host.thread ? portToParent(ownPort) : null,
    workerData: host.thread ? unpack(data) : null,
  },
};
