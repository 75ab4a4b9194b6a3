// `process`.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const { complete, completeLazily, coded, unmodelled } = require('errors');

const VERSIONS = {
  node18: ['18.16.1', '1.44.2'],
  node20: ['20.20.2', '1.46.0'],
  node22: ['22.22.0', '1.52.0'],
  node24: ['24.16.0', '1.52.0'],
};
const [node, uv] = VERSIONS[host.name];
const reported = new WeakSet();

const nanoseconds = () => Math.round(host.now() * 1e6);

/** @param {[number, number]} [since] @returns {[number, number]} */
function hrtime(since = [0, 0]) {
  const elapsed = nanoseconds() - since[0] * 1e9 - since[1];
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

/** @param {string} name @param {boolean} isStderr */
const stream = (name, isStderr) => complete(`process.${name}`, {
  isTTY: undefined,
  columns: undefined,
  fd: isStderr ? 2 : 1,
  write(chunk, ...rest) {
    require('console').write(String(chunk), isStderr);
    if (typeof rest.at(-1) === 'function') host.nextTick(rest.at(-1), null);
    return true;
  },
});

const process = Object.assign(new EventEmitter(), {
  nextTick: host.nextTick,
  hrtime,
  uptime: () => host.now() / 1000,
  cwd: () => '/app',
  exit(code) {
    if (code !== undefined) host.setExitCode(code);
    host.exitProcess();
  },
  emitWarning(warning, name = 'Warning') {
    const error = warning instanceof Error ? warning : Object.assign(new Error(warning), { name: name.type ?? name });
    host.nextTick(() => {
      process.stderr.write(`(node:1) ${error}\n`);
      process.emit('warning', error);
    });
  },
  stdout: stream('stdout', false),
  stderr: stream('stderr', true),
  argv: ['node', '/app'],
  execArgv: [],
  env: new Proxy({}, {
    set: (values, name, value) => (name === 'UV_THREADPOOL_SIZE'
      ? host.refuse('setting UV_THREADPOOL_SIZE from the script is not modelled; use -p host.pool_size=N')
      : Reflect.set(values, name, String(value))),
  }),
  _exiting: false,
  pid: 1,
  platform: 'linux',
  arch: 'x64',
  browser: undefined,
  version: `v${node}`,
  versions: { node, uv },
  release: { name: 'node' },
});
Object.defineProperty(process, 'exitCode', { get: host.exitCode, set: host.setExitCode, enumerable: true });

/** @param {'exit' | 'beforeExit'} type @returns {boolean} */
function emitEnding(type) {
  process._exiting = type === 'exit';
  if (process._exiting) host.hooks.flushOutput?.();
  return process.emit(type, host.exitCode() ?? 0);
}

process.on = process.addListener = function (type, listener) {
  if (/^(SIG|multipleResolves$|message$|disconnect$|worker$)/.test(String(type))) unmodelled(`process.on('${type}')`);
  // The end of the process is a task only if somebody listens.
  if (type === 'exit' || type === 'beforeExit') host.hooks[type] = () => emitEnding(type);
  return EventEmitter.prototype.on.call(this, type, listener);
};
process.prependListener = function (type, listener) {
  this.on(type, listener).removeListener(type, listener);
  return EventEmitter.prototype.prependListener.call(this, type, listener);
};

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

module.exports = { process: completeLazily('process', process) };
