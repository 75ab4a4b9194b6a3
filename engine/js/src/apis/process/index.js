// `process`, with what short scripts use. The rest is in details.js, which loads when a member is missed.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const { complete, coded, unmodelled, wrongType } = require('errors');

const reported = new WeakSet();

const nanoseconds = () => Math.round(host.now() * 1e6);

/** @param {[number, number]} [since] @returns {[number, number]} */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw wrongType('time', 'an instance of Array', since);
  const elapsed = nanoseconds() - since[0] * 1e9 - since[1];
  return [Math.floor(elapsed / 1e9), ((elapsed % 1e9) + 1e9) % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

const process = Object.assign(new EventEmitter(), {
  nextTick: host.nextTick,
  hrtime,
  exit(code) {
    if (code !== undefined) host.setExitCode(code);
    host.exitProcess();
  },
  _exiting: false,
});
Object.defineProperty(process, 'exitCode', { get: host.exitCode, set: host.setExitCode, enumerable: true });
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true, configurable: true });

/** @param {'exit' | 'beforeExit'} type @returns {boolean} */
function emitEnding(type) {
  process._exiting = type === 'exit';
  if (process._exiting) host.hooks.flushOutput?.();
  return process.emit(type, host.exitCode() ?? 0);
}

/** @param {string | symbol} type */
function prepareForListener(type) {
  if (type === 'multipleResolves' || type === 'worker') unmodelled(`process.on('${type}')`);
  if (String(type).startsWith('SIG')) require('process/signals').checkListener(type);
  // The end of the process is a task only if somebody listens.
  if (type === 'exit' || type === 'beforeExit') host.hooks[type] = () => emitEnding(type);
}

// As in Node, a listener prints the warnings, and a script can remove it.
process.on('warning', (warning) => require('process/details').printWarning(process, warning));

/** What is no error is wrapped in one. @param {unknown} reason @returns {Error} */
function asUncaught(reason) {
  if (reason === Object(reason) && 'stack' in reason) return reason;
  const shown = typeof reason === 'string' ? reason : require('inspect').inspect(reason);
  const error = coded(
    Error,
    'ERR_UNHANDLED_REJECTION',
    `A promise was rejected with the reason "${shown}", and nothing handled it.`,
  );
  return Object.assign(error, { name: 'UnhandledPromiseRejection' });
}

host.hooks.uncaught = (thrown, fromRejection) => {
  const values = fromRejection
    ? [asUncaught(thrown), 'unhandledRejection']
    : [thrown, host.mainHasThrown ? 'unhandledRejection' : 'uncaughtException'];
  host.mainHasThrown = false;
  process.emit('uncaughtExceptionMonitor', ...values);
  if (host.hooks.capture) {
    host.hooks.capture(values[0]);
    return true;
  }
  return process.emit('uncaughtException', ...values) || host.hooks.unhandledError?.(values[0]);
};
host.hooks.unhandled = (reason, promise) => {
  reported.add(promise);
  return process.emit('unhandledRejection', reason, promise);
};
host.hooks.handledLate = (promise) => {
  if (reported.delete(promise) && process.listenerCount('rejectionHandled'))
    host.nextTick(() => process.emit('rejectionHandled', promise));
};

const inherited = Object.create(EventEmitter.prototype);
for (const method of ['on', 'addListener', 'prependListener']) {
  inherited[method] = function (type, listener) {
    prepareForListener(type);
    return EventEmitter.prototype[method].call(this, type, listener);
  };
}
let hasDetails = false;

/** A lookup that has already missed `process` finds them on `inherited`. @returns {NodeJS.Process} */
function withDetails() {
  if (hasDetails) return process;
  hasDetails = true;
  const details = complete('process', Object.setPrototypeOf(require('process/details').membersOf(process), process));
  for (const [name, described] of Object.entries(Object.getOwnPropertyDescriptors(details))) {
    if (Object.hasOwn(process, name)) continue;
    for (const owner of [process, inherited]) Object.defineProperty(owner, name, described);
  }
  return process;
}
Object.setPrototypeOf(process, host.watchMisses(inherited, (name) => name in inherited || withDetails()));

module.exports = { process, withDetails };
