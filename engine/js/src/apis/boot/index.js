// Sets up the globals. Most are loaded on first use, so that a short script starts quickly.
'use strict';
const host = require('host');

/** Each global by the part that exports it under the same name. @type {Record<string, string>} */
const EVERYWHERE = {
  console: 'console',
  sim: 'sim',
  performance: 'performance',
  date: 'Date',
  'language/weak': 'WeakRef FinalizationRegistry',
  'language/atomics': 'Atomics',
  clone: 'structuredClone',
  'event-target': 'EventTarget Event CustomEvent MessageEvent',
  abort: 'AbortController AbortSignal',
  fetch: 'fetch',
  url: 'URL URLSearchParams',
  encoding: 'TextEncoder TextDecoder',
};
const NODE = {
  process: 'process',
  'timers/immediate': 'setImmediate clearImmediate',
  buffer: 'Buffer',
  'messages/node': 'MessageChannel MessagePort',
};
const BROWSER = {
  'browser/window': 'addEventListener removeEventListener dispatchEvent reportError ErrorEvent PromiseRejectionEvent',
  'browser/messages': 'MessageChannel MessagePort',
  'browser/scheduler': 'scheduler TaskController TaskSignal TaskPriorityChangeEvent',
  'browser/worker': 'Worker',
};
const PAGE = {
  'browser/messages': 'postMessage',
  'browser/frames': 'requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback',
  dom: 'document',
};
const BROWSER_WORKER = { 'browser/worker': 'postMessage close importScripts' };

/** Rarer globals of both hosts, which cost nothing until one is missed. @type {Record<string, string>} */
const ON_DEMAND = {
  'language/intl': 'Intl',
  blob: 'Blob File',
  'crypto/web': 'crypto',
  ...(host.isNode && { 'os/navigator': 'navigator' }),
  'fetch/headers': 'Headers',
  'fetch/request': 'Request',
  'fetch/response': 'Response',
  'fetch/form-data': 'FormData',
  'web-streams': 'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableStreamDefaultController ReadableByteStreamController WritableStream WritableStreamDefaultWriter ' +
    'WritableStreamDefaultController TransformStream TransformStreamDefaultController ByteLengthQueuingStrategy ' +
    'CountQueuingStrategy',
  'performance/timeline': 'PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList',
  'web-streams/compression': 'CompressionStream DecompressionStream',
  'web-streams/text': 'TextEncoderStream TextDecoderStream',
};

/** @param {string} name @param {unknown} value */
function define(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  return value;
}

/** @param {string} name @param {() => unknown} get */
function defineLazily(name, get) {
  Object.defineProperty(globalThis, name, { get, set: define.bind(null, name), configurable: true });
}

host.Date = Date;
host.Promise = Promise;
host.Atomics = Atomics;
// A page has it only if it is isolated from other origins.
if (!host.isNode) delete globalThis.SharedArrayBuffer;
for (const name of ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval', 'queueMicrotask']) {
  define(name, host[name]);
}
for (const name of ['random', 'exp', 'log', 'log2', 'log10', 'sin', 'cos', 'tan', 'atan']) Math[name] = host[name];
Promise.any = function any(promises) {
  return require('language').any(this, promises);
};
host.sort = Array.prototype.sort;
Object.assign(Array.prototype, {
  sort(compare) {
    if (typeof compare !== 'function') return host.sort.call(this, compare);
    return require('language').sort(Object(this), compare);
  },
  toSorted(compare) { return Array.prototype.toSpliced.call(this).sort(compare); },
});
for (const [{ prototype }, names] of [
  [Number, ['toLocaleString']],
  [BigInt, ['toLocaleString']],
  [Array, ['toLocaleString']],
  [String, ['localeCompare', 'toLocaleUpperCase', 'toLocaleLowerCase']],
]) {
  for (const name of names) {
    const value = function (...values) {
      return require('language/locale')[name](this, ...values);
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}
const { parse, stringify } = JSON;
Object.assign(JSON, {
  parse(text, reviver) {
    host.countText(text?.length ?? 0);
    return parse(text, reviver);
  },
  stringify(value, replacer, space) {
    const text = stringify(value, replacer, space);
    host.countText(text?.length ?? 0);
    return text;
  },
});

const prepare = Object.getOwnPropertyDescriptor(Error, 'prepareStackTrace');
const { captureStackTrace: capture, prototype: errors } = Error;
host.nativeTraces = { Error, prepare, stack: errors.__lookupGetter__('stack'), toString: errors.toString };
Object.defineProperty(errors, 'stack', {
  get() { return require('language/stack').stackOf(this); },
  set(value) { require('language/stack').setStack(this, value); },
});
Object.defineProperty(Error, 'prepareStackTrace', {
  set(value) {
    require('language/stack').completeCallSites();
    prepare.set.call(this, value);
  },
});
Error.captureStackTrace = function captureStackTrace(target, above) {
  capture(target, typeof above === 'function' ? above : captureStackTrace);
  require('language/stack').afterCapture(target);
};

const groups = host.isNode ? [EVERYWHERE, NODE] : [EVERYWHERE, BROWSER, host.thread ? BROWSER_WORKER : PAGE];
for (const [part, names] of groups.flatMap(Object.entries)) {
  for (const name of names.split(' ')) defineLazily(name, () => define(name, require(part)[name]));
}
if (host.name === 'node18') delete globalThis.CustomEvent;
const unmodelled = Object.create(Object.getPrototypeOf(globalThis));
/** @param {string | symbol} name */
function declareGlobal(name) {
  if (typeof name !== 'string' || name in unmodelled) return;
  const part = Object.keys(ON_DEMAND).find((each) => ` ${ON_DEMAND[each]} `.includes(` ${name} `));
  // An older Node lacks some of them.
  const isThere = part && (!host.isNode || require('errors').isListed('node', name));
  const known = isThere ? { value: require(part)[name], writable: true }
    : !host.isNode && require('browser/globals').describeGlobal(name);
  if (known) Object.defineProperty(unmodelled, name, { ...known, configurable: true });
  else require('errors').declareOne('globalThis', unmodelled, name);
}
Object.setPrototypeOf(globalThis, host.watchMisses(unmodelled, declareGlobal));
for (const name of host.isNode ? ['global'] : host.thread ? ['self'] : ['self', 'window']) define(name, globalThis);

if (!host.isNode) define(Symbol.toStringTag, host.thread ? 'DedicatedWorkerGlobalScope' : 'Window');
if (!host.isNode && !host.thread && host.startsLoading()) require('browser/loading').finishLoading();
if (host.thread) require(host.isNode ? 'worker_threads' : 'browser/worker').startAsWorker();

module.exports = {
  /** What a main module throws is an uncaught exception. @param {Promise<unknown>} evaluation */
  watchMain(evaluation) {
    let passed = evaluation;
    for (let hop = 1; hop < (host.settings.module_throw_hops ?? 1); hop++) passed = passed.then();
    passed.catch((error) => {
      host.mainHasThrown = true;
      host.noteMainError(error);
      host.report(error);
    });
  },
  NODE_NAMES: Object.values(NODE).join(' '),
  BROWSER_NAMES: [...Object.values(BROWSER), ...Object.values(PAGE)].join(' '),
};
