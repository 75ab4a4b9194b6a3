// The members of `process` that few scripts use.
'use strict';
const host = require('host');
const { coded, complete, standIn, wrongType, needFunction } = require('errors');
const { MAJOR, needType } = require('util/checks');

const VERSIONS = {
  18: { node: '18.16.1', uv: '1.44.2' },
  20: { node: '20.20.2', uv: '1.46.0' },
  22: { node: '22.22.0', uv: '1.52.0' },
  24: { node: '24.16.0', uv: '1.52.0' },
};

/** @returns {Record<string, number>} */
function memoryUsage() {
  const heap = require('v8').api.getHeapStatistics();
  const [heapTotal, heapUsed, external] = [heap.total_heap_size, heap.used_heap_size, heap.external_memory];
  return { rss: 6 * heapTotal, heapTotal, heapUsed, external, arrayBuffers: 0 };
}
memoryUsage.rss = () => memoryUsage().rss;

/** In microseconds. @param {{user: number, system: number}} [since] */
function threadCpuUsage(since = { user: 0, system: 0 }) {
  return { user: Math.round((host.peekClock() - host.idleTime()) * 1000) - since.user, system: 0 - since.system };
}

/** @param {{user: number, system: number}} [since] */
function cpuUsage(since) {
  standIn("`process.cpuUsage()` gave the time of the loop's thread, without the pool's and the workers'");
  return threadCpuUsage(since);
}

/** @param {NodeJS.Process} process @param {any} warning @param {any} [type] @param {any} [code] */
function emitWarning(process, warning, type, code) {
  const options = typeof type === 'object' && type ? type : { type, code };
  const isLeftOut = (key) => options[key] === undefined || typeof options[key] === 'function';
  const [name, id] = ['type', 'code'].map((key) => !isLeftOut(key) && needType(options[key], key, 'string'));
  let error = warning;
  if (typeof warning === 'string') {
    error = Object.assign(new Error(warning), { name: name || 'Warning' }, id && { code: id });
    if (typeof options.detail === 'string') error.detail = options.detail;
  } else if (!(warning instanceof Error)) throw wrongType('warning', 'of type string or an instance of Error', warning);
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  host.nextTick(() => {
    if (isDeprecation && process.throwDeprecation) throw error;
    process.emit('warning', error);
  });
}

/** @param {NodeJS.Process} process @param {Error & {code?: string, detail?: string}} warning */
function printWarning(process, warning) {
  if (!(warning instanceof Error)) return;
  const [code, detail] = [warning.code ? `[${warning.code}] ` : '', warning.detail ? `${warning.detail}\n` : ''];
  (host.hooks.print ?? require('console').write)(`(node:${process.pid}) ${code}${warning}\n${detail}`, true);
}

/** @param {number} fd @returns {object} */
function outputStream(fd) {
  const write = (chunk, encoding, done) => {
    require('console').write(typeof chunk === 'string' && /^utf-?8$/.test(encoding) ? chunk
      : require('buffer').Buffer.from(chunk, encoding).toString(), fd === 2);
    done();
  };
  // It cannot be closed.
  const destroy = function (error, done) {
    done(error);
    this._undestroy();
  };
  const { Writable } = require('stream').api;
  return Object.assign(new Writable({ write, destroy, decodeStrings: false }), { fd, _isStdio: true });
}

/** Has `console` go through a stream whose `write` the script has replaced. @param {object[]} streams */
function watchForPatches(streams) {
  host.hooks.print ??= (text, toStderr) => {
    const stream = streams[Number(toStderr)];
    return stream && Object.hasOwn(stream, 'write') ? stream.write(text) : require('console').write(text, toStderr);
  };
}

/** @param {string} names @param {() => unknown} invent @returns {Record<string, Function>} */
function invented(names, invent) {
  const method = (name) => () => {
    standIn(`\`process.${name}()\` gave a made-up value`);
    return invent();
  };
  return Object.fromEntries(names.split(' ').map((name) => [name, method(name)]));
}

/** @param {string} name @returns {object | undefined} */
function getBuiltinModule(name) {
  const { isBuiltIn, builtIn } = require('module');
  return isBuiltIn(needType(name, 'id', 'string')) ? builtIn(name.replace(/^node:/, '')) : undefined;
}

/** @param {NodeJS.Process} process @returns {object} */
function membersOf(process) {
  const streams = [];
  const output = (fd) => {
    watchForPatches(streams);
    return (streams[fd - 1] ??= outputStream(fd));
  };
  const versions = { ...VERSIONS[MAJOR] };
  return {
    get stdout() { return output(1); },
    get stderr() { return output(2); },
    version: `v${versions.node}`,
    versions: complete('process.versions', versions),
    release: complete('process.release', { name: 'node' }),
    platform: 'linux',
    arch: 'x64',
    title: 'node',
    argv0: 'node',
    execPath: '/usr/bin/node',
    argv: ['/usr/bin/node', host.mainFile(), ...(host.inherited?.argv ?? [])],
    execArgv: [],
    get allowedNodeEnvironmentFlags() { return require('process/flags').flags; },
    get mainModule() { return require('module').requireFor().main; },
    pid: 2,
    ppid: 1,
    domain: null,
    env: new Proxy({ ...host.inherited?.env }, {
      set(values, name, value) {
        if (name === 'UV_THREADPOOL_SIZE')
          host.refuse('setting UV_THREADPOOL_SIZE from the script is not modelled; use -p host.pool_size=N');
        if (name === 'TZ' && !/^(Etc\/)?(UTC|GMT)$/i.test(value))
          require('errors').unmodelled(`the time zone \`${value}\``);
        return Reflect.set(values, name, `${value}`);
      },
    }),
    uptime: () => host.now() / 1000,
    cwd: () => require('path').working.directory,
    chdir(path) {
      require('path').working.directory = require('path').resolve(needType(path, 'directory', 'string'));
    },
    ...invented('umask', () => 0o22),
    ...invented('getuid geteuid getgid getegid', () => 1000),
    // Libraries of metrics count these.
    ...invented('getActiveResourcesInfo _getActiveHandles _getActiveRequests', () => []),
    ...invented('constrainedMemory', () => 0),
    ...(MAJOR >= 20 && invented('availableMemory', () => 4 * 2 ** 30)),
    memoryUsage,
    cpuUsage,
    ...(MAJOR >= 22 && { threadCpuUsage }),
    emitWarning: (warning, type, code) => emitWarning(process, warning, type, code),
    kill: (pid, signal) => require('process/signals').kill(process, pid, signal),
    abort: () => require('process/signals').die('SIGABRT'),
    _rawDebug: (...values) => host.write(`${require('inspect').format(...values)}\n`, true),
    // Source maps are always followed.
    setSourceMapsEnabled: (isEnabled) => void needType(isEnabled, 'enabled', 'boolean'),
    hasUncaughtExceptionCaptureCallback: () => !!host.hooks.capture,
    setUncaughtExceptionCaptureCallback(callback) {
      if (callback && host.hooks.capture)
        throw coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', 'A capture callback is already active');
      host.hooks.capture = callback === null ? undefined : needFunction(callback, 'fn');
    },
    ...(MAJOR >= 20 && { getBuiltinModule }),
  };
}

module.exports = { membersOf, printWarning };
