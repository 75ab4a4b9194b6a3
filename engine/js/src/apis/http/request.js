// `http.ClientRequest`. What happens once it has a socket is in `exchange.js`.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { coded, wrongType } = require('errors');
const { derive, checkedDelay, optional, optionalCount, soon, presentScope } = require('net/basics');
const { OUTSIDE, SITE } = require('net/dial');
const { defaults } = require('http/agent');
const { Exchange, announce, endWithoutSocket } = require('http/exchange');
const { validateHeaderName, pairsOf } = require('http/fields');
const { composeHead } = require('http/head');
const { OutgoingMessage, SENDING } = require('http/outgoing');
const { refuseIfSent, uniqueOf } = require('http/outgoing-fields');
const { linkIfOutside } = require('http/routed');

const USUALLY_EMPTY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];
const PATH = Symbol('path');

/** From a URL, options or both. @param {unknown[]} values @returns {[Record<string | symbol, any>, Function?]} */
function optionsFrom(values) {
  const [first, ...rest] = values;
  const isUrl = first?.href && first.protocol && first.path === undefined;
  const url = typeof first === 'string' ? new (require('url').URL)(first) : isUrl && first;
  const [options, callback] = url ? rest : values;
  const ofUrl = url && {
    ...url,
    protocol: url.protocol,
    hostname: url.hostname?.replace(/^\[(.*)\]$/, '$1'),
    path: `${url.pathname || ''}${url.search || ''}`,
    ...(url.port && { port: Number(url.port) }),
    ...((url.username || url.password) && { auth: [url.username, url.password].map(decodeURIComponent).join(':') }),
  };
  return typeof options === 'function' ? [{ ...ofUrl }, options] : [{ ...ofUrl, ...options }, callback];
}

/** @param {Record<string, any>} options @returns {import('./agent').Agent | undefined} */
function agentFor({ agent, createConnection, _defaultAgent: usual = defaults.agent }) {
  if (agent === false) return new usual.constructor();
  if (agent == null) return typeof createConnection === 'function' ? undefined : usual;
  if (typeof agent.addRequest === 'function') return agent;
  throw wrongType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
}

/** @param {Record<string, any>} options @param {string} key @returns {string | undefined} */
function checkedHost(options, key) {
  if (options[key] == null || typeof options[key] === 'string') return options[key];
  throw wrongType(`options.${key}`, 'of type string or one of undefined or null', options[key]);
}

/** @param {ClientRequest} request @param {Record<string, any>} options @param {number} usualPort */
function setFields(request, { headers, host: name, port, auth, setHost, setDefaultHeaders = true }, usualPort) {
  if (!setDefaultHeaders) request[SENDING].removed.add('connection').add('content-length').add('transfer-encoding');
  if (Array.isArray(headers)) return composeHead(request, request[SENDING], firstLine(request), pairsOf(headers));
  for (const [field, value] of pairsOf(headers)) request.setHeader(field, value);
  const given = request.getHeader('host');
  if (given) optional(given, 'string', 'options.headers.host');
  else if (setHost ?? setDefaultHeaders) {
    const bracketed = /^[^[].*:.*:|^::/.test(name) ? `[${name}]` : name;
    request.setHeader('Host', Number(port) === usualPort ? bracketed : `${bracketed}:${port}`);
  }
  if (auth && !request.hasHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
  if (request.getHeader('expect')) request._implicitHeader();
}

/** @param {ClientRequest} request */
const firstLine = (request) => `${request.method} ${request.path} HTTP/1.1`;

/** @param {ClientRequest} request @param {Record<string, any>} options */
function connectAlone(request, options) {
  let isDone = false;
  const done = (error, socket) => {
    if (!isDone) request.onSocket(socket, error);
    isDone = true;
  };
  try {
    const socket = options.createConnection({ ...options, path: options.socketPath }, done);
    if (socket) done(null, socket);
  } catch (error) {
    done(error);
  }
}

/** @param {...unknown} values */
function ClientRequest(...values) {
  OutgoingMessage.call(this);
  const [{ signal, ...options }, callback] = optionsFrom(values);
  const [own, agent] = [this[SENDING], (this.agent = agentFor(options))];
  const usual = options._defaultAgent ?? defaults.agent;
  const [protocol, expected] = [options.protocol || usual.protocol, agent?.protocol || usual.protocol];
  this.path = options.path || '/';
  if (protocol !== expected) {
    throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`);
  }
  const usualPort = options.defaultPort || agent?.defaultPort;
  options.port ||= usualPort || 80;
  options.host = checkedHost(options, 'hostname') || checkedHost(options, 'host') || 'localhost';
  if (options.timeout !== undefined) this.timeout = checkedDelay(options.timeout, 'timeout');
  const method = optional(options.method ?? undefined, 'string', 'options.method') || 'GET';
  validateHeaderName(method, 'Method');
  Object.assign(this, {
    method: method.toUpperCase(),
    host: options.host,
    protocol,
    socketPath: options.socketPath,
    maxHeaderSize: optionalCount(options.maxHeaderSize, 'maxHeaderSize'),
    insecureHTTPParser: optional(options.insecureHTTPParser, 'boolean', 'options.insecureHTTPParser'),
    joinDuplicateHeaders: optional(options.joinDuplicateHeaders, 'boolean', 'options.joinDuplicateHeaders'),
    maxHeadersCount: null,
    res: null,
    aborted: false,
    reusedSocket: false,
    upgradeOrConnect: false,
    useChunkedEncodingByDefault: !USUALLY_EMPTY.includes(method.toUpperCase()),
    // An agent that limits its sockets may have another request for this one.
    shouldKeepAlive: Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets))),
  });
  if (signal) require('stream').api.addAbortSignal(signal, this);
  if (callback) this.once('response', callback);
  own.unique = uniqueOf(options.uniqueHeaders);
  setFields(this, options, usualPort);
  own.scope = presentScope();
  own.site = options[SITE] ??= host.site(callback);
  options[OUTSIDE] = (target, lookup) => linkIfOutside(target, lookup, this.path, own.site);
  own.isFetch = options.isFetch;
  if (!own.isFetch) host.payForHttp(false);
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, options);
  announce(this, 'request.created');
}

/** @param {ClientRequest} request @param {(socket: any) => void} step */
function whenConnected(request, step) {
  const withSocket = (socket) => (socket.connecting ? socket.once('connect', () => step(socket)) : step(socket));
  if (request.socket) withSocket(request.socket);
  else request.once('socket', withSocket);
}

derive(ClientRequest, OutgoingMessage, {
  get path() {
    return this[PATH];
  },

  set path(path) {
    if (/[^\u0021-\u00ff]/.test(path)) {
      throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    }
    this[PATH] = path;
  },

  _implicitHeader() {
    refuseIfSent(this, 'render');
    composeHead(this, this[SENDING], firstLine(this));
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    announce(this, 'request.start');
  },

  /** An agent has a socket for it, or an error. */
  onSocket(socket, error) {
    const begin = () => (error || this.destroyed ? endWithoutSocket(this, socket, error) : new Exchange(this, socket));
    // A socket that fails before that tick is not left without a listener.
    const keep = (early) => (error ??= early);
    if (socket) socket.on('error', keep)._httpMessage = this;
    this[SENDING].scope(() => soon(() => begin(socket?.removeListener('error', keep))));
  },

  abort() {
    if (!this.aborted) soon(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[SENDING].error = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  setTimeout(ms, callback) {
    if (this[SENDING].isAnswered) return this;
    const delay = checkedDelay(ms, 'msecs');
    this[SENDING].wantsTimeout = true;
    this[SENDING].exchange?.passOnTimeout();
    if (callback) this.once('timeout', callback);
    whenConnected(this, (socket) => socket.setTimeout(delay));
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  setNoDelay(isOn) {
    whenConnected(this, (socket) => socket.setNoDelay(isOn));
  },

  setSocketKeepAlive(isOn, delay) {
    whenConnected(this, (socket) => socket.setKeepAlive(isOn, delay));
  },
});

module.exports = { ClientRequest };
