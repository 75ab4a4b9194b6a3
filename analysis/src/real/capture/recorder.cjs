// loopsim's recorder for Node 18 and later. It notes when each callback ran, what caused it and what it cost.
// It stores no body, header, query string, environment or host name, and opens no port.
//
//   node --require ./recorder.cjs server.js
//   kill -USR2 PID    starts recording, and a second one stops it
//
// LOOPSIM_CAPTURE_FILE names the file, and LOOPSIM_CAPTURE_MAX_MB its largest size. docs/capture-format.md
// in loopsim's source describes the events.
'use strict';
const hooks = require('node:async_hooks');
const channels = require('node:diagnostics_channel');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');
const { performance } = require('node:perf_hooks');
const { setImmediate, setInterval, setTimeout, clearInterval } = require('node:timers');
const { isMainThread, MessagePort } = require('node:worker_threads');

const FORMAT = 1;
const [TASK, RESUME, START, FINISH, WRITE, POLLED] = [1, 2, 3, 4, 5, 6];
const FLUSH_EVERY_MS = 250;
const FLUSH_AT_NUMBERS = 4096;
const MOST_NAMES = 2000;
const MOST_SIBLINGS = 50;
const OWN = 'the recorder';
const STREAMS = new Set(['TCPWRAP', 'TLSWRAP', 'PIPEWRAP']);
// These run within the task that drains them.
const NO_TASK = new Set(['PROMISE', 'TickObject', 'Microtask']);

/** A stretch of code that ran for one request, or for none. @typedef {{ number: number, request: number }} Slice */
const [ORIGIN, TYPE, ASKED, SOCKET, REQUEST, ROUTE] = ['origin', 'type', 'asked', 'socket', 'request', 'route'].map(Symbol);
const { env } = process;
const clock = performance.now.bind(performance);
const { nodeTiming } = performance;
const micros = () => Math.round(clock() * 1000);

/** The recording under way, if any. */
let recording = null;
/** @type {Slice} */
let slice = { number: 0, request: 0 };
let [slices, firstSlice, taskSlice, depth, hookCalls, sockets] = [0, 0, 0, 0, 0, 0];
let [hasResumed, awaitsPoll, lastTask] = [false, false, 0];

/** @param {string} text */
const say = (text) => fs.writeSync(2, `loopsim: ${text}\n`);

/** A fault in the recorder ends the recording, and never the program. @param {Function} action */
const guarded = (action) => function (a, b, c, d) {
  try {
    if (recording) action.call(this, a, b, c, d);
  } catch (error) {
    stop('fault', error.code ?? error.name);
  }
};

/** Schedules a callback that is not recorded and keeps no process alive. @param {Function} schedule */
const unrecorded = (schedule, action, delay) => Object.assign(schedule(action, delay).unref(), { [TYPE]: OWN });

// ---- Clocks

const schedstat = { file: -1, text: Buffer.alloc(80) };
/** Microseconds so far: this thread on a core, waiting for one, other threads on cores, and the loop asleep. */
function readClocks() {
  // This call also makes the kernel bring the thread's own figures up to date.
  const { user, system } = process.cpuUsage();
  const idle = Math.round(nodeTiming.idleTime * 1000);
  const numbers = [0, 0, 0];
  if (schedstat.file >= 0) {
    const length = fs.readSync(schedstat.file, schedstat.text, 0, 80, 0);
    for (let at = 0, field = 0; at < length && field < 2; at++) {
      if (schedstat.text[at] === 32) field++;
      else numbers[field] = numbers[field] * 10 + schedstat.text[at] - 48;
    }
  } else {
    const own = process.threadCpuUsage?.();
    numbers[0] = 1000 * (own ? own.user + own.system : micros() - idle);
  }
  const cpu = Math.round(numbers[0] / 1000);
  return { cpu, queued: Math.round(numbers[1] / 1000), others: user + system - cpu, idle };
}

/** The cores that the process may use, within its container's quota. */
function countCores() {
  const quota = '/sys/fs/cgroup/cpu.max';
  const [time, period] = fs.existsSync(quota) ? fs.readFileSync(quota, 'latin1').split(' ') : [];
  return Math.min(os.availableParallelism?.() ?? os.cpus().length, Math.ceil(time / period) || Infinity);
}

/** What one call of a hook takes, in nanoseconds. */
function timeHook() {
  const [began, calls] = [clock(), hookCalls];
  for (let count = 0; count < 100; count++) Promise.resolve();
  hookCalls = calls;
  return Math.round(((clock() - began) * 1e6) / 100);
}

// ---- The file

/** @param {string} text @returns {number} */
function nameNumber(text) {
  const { names, newNames } = recording;
  if (!names.has(text)) {
    if (names.size >= MOST_NAMES) return 0;
    names.set(text, names.size);
    newNames.push(text.slice(0, 200));
  }
  return names.get(text);
}

/** Begins an event, and gives the list that takes its fields. @param {number} kind @param {number} now */
function event(kind, now) {
  recording.events.push(kind, now - recording.time);
  recording.time = now;
  return recording.events;
}

/** One write to a file in append mode, so that the processes of a cluster can share it. @param {object} fields */
function writeLine(fields) {
  const line = JSON.stringify({ loopcap: FORMAT, process: recording.id, part: recording.parts++, ...fields });
  fs.writeSync(recording.file, `${line}\n`);
}

function flush() {
  if (recording.events.length === 0) return;
  if (recording.parts === 0) {
    const { node, uv } = process.versions;
    writeLine({
      node,
      libuv: uv,
      program: path.basename(process.argv[1] ?? 'node'),
      cores: countCores(),
      pool_size: Math.min(Math.max(parseInt(env.UV_THREADPOOL_SIZE ?? '4') || 1, 1), 1024),
      started_ms: Math.round(performance.timeOrigin),
      start_left_out: Boolean(env.LOOPSIM_CAPTURE_AFTER) || !env.LOOPSIM_CAPTURE_FROM,
      wall_clock: schedstat.file < 0 && !process.threadCpuUsage,
    });
  }
  writeLine({ hook_ns: timeHook(), names: recording.newNames.splice(0), events: recording.events.splice(0) });
  if (fs.fstatSync(recording.file).size >= (Number(env.LOOPSIM_CAPTURE_MAX_MB) || 50) * 1e6) stop('size');
}

// ---- Callbacks

/** @param {number} request */
function openSlice(request) {
  slice = { number: ++slices, request };
}

/** How many slices ago one began; 0 if it is not in this recording. @param {number | undefined} number */
const slicesSince = (number) => (number > firstSlice ? slices + 1 - number : 0);

/** @param {object} handle @returns {number} */
const socketNumber = (handle) => (handle[SOCKET] ??= ++sockets);

/** Makes the running code the cause of the resource's next callback. @param {object} resource */
function claim(resource) {
  resource[ORIGIN] = slice;
  resource[ASKED] = micros();
}

// Immediates run right after the poll, so this one tells which events came in one batch.
const markPoll = guarded(() => {
  [awaitsPoll, lastTask] = [false, 0];
  event(POLLED, micros());
});

/** Ticks and microtasks run after their callback's `after`, so a task lasts until the next one begins. */
function beginTask(resource, type) {
  const [now, clocks, before] = [micros(), readClocks(), recording.clocks];
  const isTimer = type === 'Timeout';
  const callback = isTimer ? resource._onTimeout : resource._onImmediate;
  const handle = resource.socket?._handle ?? resource.handle ?? resource;
  if (STREAMS.has(type)) socketNumber(handle);
  const name = typeof callback === 'function' ? `${type} ${callback.name}` : type;
  event(TASK, now).push(
    nameNumber(name),
    slicesSince(resource[ORIGIN]?.number),
    now - (resource[ASKED] ?? now),
    isTimer ? Math.round(resource._idleTimeout) * (resource._repeat ? -1 : 1) : handle[SOCKET] ?? 0,
    clocks.idle - before.idle,
    clocks.cpu - before.cpu,
    clocks.queued - before.queued,
    clocks.others - before.others,
    hookCalls,
    recording.ownTime,
  );
  openSlice(resource[ORIGIN]?.request ?? 0);
  [recording.clocks, hookCalls, hasResumed, taskSlice] = [clocks, 0, false, slices];
  if (isTimer) claim(resource);
  if (!awaitsPoll) unrecorded(setImmediate, markPoll);
  awaitsPoll = true;
  recording.ownTime = micros() - now;
  if (recording.events.length >= FLUSH_AT_NUMBERS) timedFlush();
}

const timedFlush = guarded(() => {
  const began = micros();
  flush();
  if (recording) recording.ownTime += micros() - began;
});

/** Code goes on that waited since `origin`. @param {Slice | undefined} origin */
function resume(origin) {
  if (!origin || (origin.request === slice.request && (hasResumed || origin.number >= taskSlice))) return;
  hasResumed ||= origin.number < taskSlice;
  event(RESUME, micros()).push(slicesSince(origin.number));
  openSlice(origin.request);
}

/** The type of a resource that is older than the recording, if it runs tasks. */
function typeOfOlder(resource) {
  const isNewMicrotask = resource[ORIGIN] && !resource[ASKED];
  if (isNewMicrotask || resource instanceof Promise || 'callback' in resource) return undefined;
  if (resource._onTimeout) return 'Timeout';
  return typeof resource.type === 'string' ? resource.type : resource.constructor?.name?.toUpperCase();
}

const hook = hooks.createHook({
  init: guarded((id, type, trigger, resource) => {
    hookCalls++;
    resource[ORIGIN] = slice;
    if (NO_TASK.has(type)) return;
    resource[TYPE] = type;
    resource[ASKED] = micros();
    // One zlib handle takes many trips to the pool.
    if (type === 'ZLIB') watchCalls(Object.getPrototypeOf(resource), 'write', claimThis);
  }),
  before: guarded((id) => {
    hookCalls++;
    const resource = hooks.executionAsyncResource();
    const type = resource[TYPE] ?? (depth === 0 ? typeOfOlder(resource) : undefined);
    if (depth++ > 0 || type === undefined) return resume(resource[ORIGIN]);
    if (type === OWN) return;
    // One read of a request takes several callbacks: for its headers, its body and its end.
    if (id === lastTask && type === 'HTTPINCOMINGMESSAGE') return resume(resource[ORIGIN]);
    lastTask = id;
    beginTask(resource, type);
  }),
  after() {
    hookCalls++;
    if (depth > 0) depth--;
  },
});

// ---- Calls to other services

const watched = new WeakSet();
/** Has `listener` called before each call of a method. */
function watchCalls(prototype, method, listener) {
  const original = prototype[method];
  if (typeof original !== 'function' || watched.has(original)) return;
  prototype[method] = function (...args) {
    listener.call(this);
    return original.apply(this, args);
  };
  watched.add(prototype[method]);
}

const claimThis = guarded(function () {
  claim(this);
});

/** A service goes by its port, since its host's name is not stored. @param {net.Socket} socket */
function serviceName({ _host, remoteAddress, remotePort }) {
  if (!remotePort) return 'pipe';
  const hosts = (recording.hosts[remotePort] ??= []);
  const host = _host ?? remoteAddress;
  if (!hosts.includes(host) && hosts.length < MOST_SIBLINGS) hosts.push(host);
  return hosts[0] === host ? `port ${remotePort}` : `port ${remotePort} #${hosts.indexOf(host) + 1}`;
}

const noteWrite = guarded(function () {
  if (!this._handle || this.server || this.connecting || this._isStdio) return;
  event(WRITE, micros()).push(socketNumber(this._handle), nameNumber(serviceName(this)));
  claim(this._handle);
});

const noteMessage = guarded(function () {
  event(WRITE, micros()).push(socketNumber(this), nameNumber('worker thread'));
  claim(this);
});

// ---- Requests

/** @param {string} url @returns {string[]} */
const partsOf = (url) => url.replace(/^\w+:\/\/[^/]*/, '').split(/[?#;]/)[0].split('/').filter(Boolean);

const knownPaths = new Map();
/** A path with `:id` for each part that may be a value. @param {string} url */
function folded(url) {
  let [children, result] = [knownPaths, ''];
  for (let part of partsOf(url).slice(0, 6)) {
    const isWord = /^(v\d{1,2}|[a-z_.-]{1,24}\d?|[a-z]+([A-Z][a-z]+){1,4})$/.test(part);
    if (!isWord || (!children.has(part) && (children.size >= MOST_SIBLINGS || recording.paths >= MOST_NAMES))) part = ':id';
    if (!children.has(part)) {
      children.set(part, new Map());
      recording.paths++;
    }
    [children, result] = [children.get(part), `${result}/${part}`];
  }
  return result;
}

/** The route as the framework's router wrote it: Fastify's, Koa's, or that of Express and its like. */
function template(request) {
  const routed = request[ROUTE];
  const own = typeof routed === 'string' ? routed : routed?._matchedRoute ?? request.route?.path;
  if (!own) return undefined;
  // Express forgets where a router is mounted once the request has left it, so the path's length has to tell.
  const parts = partsOf(request.originalUrl ?? '');
  const isPlain = typeof own === 'string' && /^[\w/:.-]*$/.test(own);
  const mount = request.baseUrl || (isPlain ? parts.slice(0, Math.max(parts.length - partsOf(own).length, 0)).join('/') : '');
  return `${folded(mount)}${own}`.replace(/(.)\/$/, '$1');
}

/** Koa keeps the route on its context, which nothing leads to from the request. */
function watchKoa() {
  for (const file of Object.keys(require.cache).filter((file) => /koa.lib.application\.js$/.test(file))) {
    const { prototype } = require.cache[file].exports;
    const original = prototype?.createContext;
    if (!original || watched.has(original)) continue;
    prototype.createContext = function (request, response) {
      return (request[ROUTE] = original.call(this, request, response));
    };
    watched.add(prototype.createContext);
  }
}

const noteStart = guarded(({ request, socket }) => {
  if (recording.requests++ === 0) watchKoa();
  event(START, micros()).push(socket._handle ? socketNumber(socket._handle) : 0, socket.localPort ?? 0);
  openSlice(slices + 1);
  request[REQUEST] = slices;
  // One resource serves all requests of a keep-alive connection.
  claim(hooks.executionAsyncResource());
  if (socket._handle) claim(socket._handle);
});

const noteFinish = guarded(({ request, response }) => {
  if (!slicesSince(request[REQUEST])) return;
  const routed = template(request);
  const name = nameNumber(`${request.method} ${routed || folded(request.originalUrl ?? request.url) || '/'}`);
  event(FINISH, micros()).push(slicesSince(request[REQUEST]), name, Number(Boolean(routed)), response.statusCode);
});

function nameFastifyRoutes({ fastify }) {
  fastify.addHook('onRequest', (request, reply, done) => {
    if (recording) request.raw[ROUTE] = request.routeOptions?.url ?? request.routerPath;
    done();
  });
}

// ---- Starting and stopping

function start() {
  const name = env.LOOPSIM_CAPTURE_FILE ?? path.join(os.tmpdir(), `loopsim-${process.pid}-${Date.now()}.loopcap`);
  try {
    const file = fs.openSync(name, 'a');
    if (schedstat.file < 0 && fs.existsSync('/proc/thread-self/schedstat')) schedstat.file = fs.openSync('/proc/thread-self/schedstat', 'r');
    const timer = unrecorded(setInterval, timedFlush, FLUSH_EVERY_MS);
    const id = `${process.pid}-${micros()}`;
    recording = { name, file, timer, id, parts: 0, events: [], names: new Map(), newNames: [], hosts: {} };
    Object.assign(recording, { time: 0, clocks: readClocks(), ownTime: 0, requests: 0, paths: 0 });
    [firstSlice, hookCalls, depth, awaitsPoll] = [slices, 0, 0, false];
    nameNumber('other');
    hook.enable();
    if (!env.LOOPSIM_CAPTURE_FROM) say(`recording to ${name}; send SIGUSR2 again to stop`);
  } catch (error) {
    process.emitWarning(`loopsim cannot record to ${name}: ${error.code ?? error.name}`);
  }
}

function endLastTask() {
  if (recording.time > 0) beginTask({}, 'END');
  flush();
}

/** @param {'end' | 'size' | 'fault'} reason @param {string} [detail] */
function stop(reason, detail) {
  const ended = recording;
  if (!ended || ended.isStopping) return;
  ended.isStopping = true;
  clearInterval(ended.timer);
  hook.disable();
  try {
    if (reason === 'size') say('the capture has reached its largest size, so recording stops and the program goes on');
    if (reason === 'fault') say(`recording stops after a fault (${detail}), and the program goes on`);
    else endLastTask();
    if (ended.parts > 0) writeLine({ stopped: reason });
    fs.closeSync(ended.file);
    if (!env.LOOPSIM_CAPTURE_FROM) say(`recorded ${ended.requests} requests to ${ended.name}`);
  } catch {
    // What has been written stays readable.
  }
  recording = null;
}

function install() {
  watchCalls(net.Socket.prototype, '_write', noteWrite);
  watchCalls(net.Socket.prototype, '_writev', noteWrite);
  watchCalls(MessagePort.prototype, 'postMessage', noteMessage);
  channels.subscribe('http.server.request.start', noteStart);
  channels.subscribe('http.server.response.finish', noteFinish);
  channels.subscribe('fastify.initialization', nameFastifyRoutes);
  process.on('exit', () => stop('end'));
  const at = (time, action) => unrecorded(setTimeout, action, Math.min(time - Date.now(), 2 ** 31 - 1));
  const [from, until] = [Number(env.LOOPSIM_CAPTURE_FROM), Number(env.LOOPSIM_CAPTURE_UNTIL) || Infinity];
  if (!from) return process.on('SIGUSR2', () => (recording ? stop('end') : start()));
  if (until <= Date.now()) return;
  if (from <= Date.now()) start();
  else at(from, start);
  // Each process ends itself, because a shell between it and loopsim would not pass a signal on.
  if (until < Infinity) at(until, () => (stop('end'), process.kill(process.pid, 'SIGTERM')));
}

if (isMainThread && !globalThis[Symbol.for('loopsim.recorder')]) {
  Object.defineProperty(globalThis, Symbol.for('loopsim.recorder'), { value: true });
  install();
}
