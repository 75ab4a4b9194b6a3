// `http.Agent`: gives each request a socket, keeps the free ones, and makes requests wait when it may open no more.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const net = require('net');
const { wrongType, unmodelled } = require('errors');
const { wrongValue, outOfRange } = require('util/checks');
const { derive, presentTurn } = require('net/basics');

/** A request that waits has the options for its socket, and what takes up its own context again. */
const WAITING = Symbol('waiting');
/** Node's defaults (doc/api/http.md). */
const DEFAULTS = { defaultPort: 80, protocol: 'http:', keepAliveMsecs: 1000, keepAlive: false, maxFreeSockets: 256 };
const TIMEOUT_BUFFER = 1000;

/** @param {Record<string, any>} [given] */
function Agent(given) {
  if (!(this instanceof Agent)) return new Agent(given);
  EventEmitter.call(this);
  const options = (this.options = { __proto__: null, noDelay: true, ...given, path: null });
  const { scheduling = 'lifo', maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: buffer } = options;
  if (!['fifo', 'lifo'].includes(scheduling)) {
    throw wrongValue('scheduling', scheduling, "must be one of: 'fifo', 'lifo'");
  }
  if (typeof maxTotalSockets !== 'number') throw wrongType('maxTotalSockets', 'of type number', maxTotalSockets);
  if (!(maxTotalSockets >= 1)) throw outOfRange('maxTotalSockets', '>= 1', maxTotalSockets);
  if (options.proxyEnv?.HTTP_PROXY || options.proxyEnv?.http_proxy) unmodelled('the option `proxyEnv` of `http.Agent`');
  for (const name of Object.keys(DEFAULTS)) this[name] = options[name] || DEFAULTS[name];
  for (const name of ['requests', 'sockets', 'freeSockets']) this[name] = { __proto__: null };
  this.maxSockets = options.maxSockets || Agent.defaultMaxSockets;
  this.agentKeepAliveTimeoutBuffer = Number.isFinite(buffer) && buffer >= 0 ? buffer : TIMEOUT_BUFFER;
  Object.assign(this, { scheduling, maxTotalSockets, totalSocketCount: 0 });
  this.on('free', (socket, options) => takeBack(this, socket, options));
}
Agent.defaultMaxSockets = Infinity;

/** Takes an item out of a list by name, and with the last the list. @template T @returns {T | undefined} */
function take(/** @type {Record<string, T[]>} */ lists, /** @type {string} */ name, /** @type {number} */ at) {
  const [item] = lists[name]?.splice(at, 1) ?? [];
  if (lists[name]?.length === 0) delete lists[name];
  return item;
}

/** @param {Agent} agent @param {any} request @param {any} socket */
function give(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) {
    socket.setTimeout(request.timeout);
  }
}

/** An error of a socket that no request is using. @this {import('../net/socket').Socket} */
function dropOnError() {
  this.destroy();
  this.emit('agentRemove');
}

/** @param {Agent} agent @param {any} socket @param {object} options */
function takeBack(agent, socket, options) {
  const name = agent.getName(options);
  if (!socket.writable) return void socket.destroy();
  const next = take(agent.requests, name, 0);
  if (next) return next[WAITING].inTurn(() => give(agent, next, socket));
  if (!socket._httpMessage?.shouldKeepAlive || !agent.keepAlive) return void socket.destroy();
  const free = agent.freeSockets[name]?.length ?? 0;
  const hasRoom =
    agent.totalSocketCount <= agent.maxTotalSockets &&
    free + (agent.sockets[name]?.length ?? 0) <= agent.maxSockets &&
    free < agent.maxFreeSockets;
  if (!hasRoom || !agent.keepSocketAlive(socket)) return void socket.destroy();
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  (agent.freeSockets[name] ??= []).push(socket.once('error', dropOnError));
}

/** @param {Agent} agent @param {any} socket @param {object} options */
function adopt(agent, socket, options) {
  (agent.sockets[agent.getName(options)] ??= []).push(socket);
  agent.totalSocketCount += 1;
  const forget = () => {
    agent.totalSocketCount -= 1;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => agent.freeSockets[agent.getName(options)]?.includes(socket) && socket.destroy(),
    agentRemove() {
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
      forget();
    },
  });
  for (const [event, listener] of listeners) socket.on(event, listener);
}

derive(Agent, EventEmitter, {
  createConnection: (...values) => net.createConnection(...values),

  getName({ host: name, port, localAddress, family, socketPath } = {}) {
    const more = [[4, 6].includes(family) && family, socketPath].filter(Boolean);
    return [name || 'localhost', port || '', localAddress || '', ...more].join(':');
  },

  addRequest(request, given, port, localAddress) {
    const options = { ...(typeof given === 'string' ? { host: given, port, localAddress } : given), ...this.options };
    options.path = options.socketPath ?? null;
    const name = this.getName(options);
    const inUse = (this.sockets[name] ??= []);
    let socket;
    do socket = take(this.freeSockets, name, this.scheduling === 'fifo' ? 0 : -1);
    while (socket?.destroyed);
    if (socket) {
      this.reuseSocket(socket, request);
      give(this, request, socket);
      inUse.push(socket);
    } else if (inUse.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, made) =>
        error ? request.onSocket(made, error) : give(this, request, made));
    } else {
      request[WAITING] = { options, inTurn: presentTurn() };
      (this.requests[name] ??= []).push(request);
    }
  },

  createSocket(request, given, callback) {
    const options = { ...given, ...this.options, path: given.socketPath ?? null, encoding: null };
    if (request.timeout) options.timeout = request.timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    let isDone = false;
    const done = (error, socket) => {
      if (isDone) return;
      isDone = true;
      if (!error) adopt(this, socket, options);
      callback(error, socket);
    };
    const socket = this.createConnection(options, done);
    if (socket) done(null, socket);
  },

  /** The socket is no longer in use, which may make room for a request that waits. */
  removeSocket(socket, options) {
    const name = this.getName(options);
    for (const lists of socket.writable ? [this.sockets] : [this.sockets, this.freeSockets]) {
      if (lists[name]?.includes(socket)) take(lists, name, lists[name].indexOf(socket));
    }
    const hasNoSocket = (other) => !this.sockets[other]?.length;
    const waiting = this.requests[name]?.[0] ?? this.requests[Object.keys(this.requests).find(hasNoSocket)]?.[0];
    waiting?.[WAITING].inTurn(() =>
      this.createSocket(waiting, waiting[WAITING].options, (error, made) =>
        error ? waiting.onSocket(made, error) : made.emit('free')));
  },

  /** A socket is given up a little before the server has said that it would close it. */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    const [, seconds] = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive']) ?? [];
    const allowed = seconds === undefined ? Infinity : seconds * 1000 - this.agentKeepAliveTimeoutBuffer;
    const timeout = Math.min(this.options.timeout || 0, Math.max(0, allowed));
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return allowed > 0;
  },

  reuseSocket(socket, request) {
    socket.removeListener('error', dropOnError);
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  },
});

/** Holds `http.globalAgent`, which a script may replace. */
const defaults = {
  agent: new Agent(host.settings.agent_keeps_alive ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 } : {}),
};

module.exports = { Agent, defaults };
