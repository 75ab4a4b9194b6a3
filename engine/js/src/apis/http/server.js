// `http.Server`.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const net = require('net');
const { wrongType } = require('errors');
const { outOfRange, refuseOptions } = require('util/checks');
const { derive, optional, optionalCount } = require('net/basics');
const { Connection } = require('http/connection');
const { Deadlines } = require('http/deadlines');
const { IncomingMessage } = require('http/incoming');
const { uniqueOf } = require('http/outgoing-fields');
const { ServerResponse } = require('http/response');
const { STATUS_CODES } = require('http/status');

/**
 * @typedef {object} Setup
 * @property {typeof IncomingMessage} Request
 * @property {typeof ServerResponse} Response
 * @property {Set<string> | undefined} unique
 * @property {Set<Connection>} connections
 * @property {Deadlines} deadlines
 */
const SETUP = Symbol('setup');
const ON_REJECTION = EventEmitter.captureRejectionSymbol;

/** The options that become properties, with the defaults of doc/api/http.md. */
const COUNTS = {
  maxHeaderSize: undefined,
  requestTimeout: 300_000,
  headersTimeout: 60_000,
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: host.settings.keep_alive_grace_ms,
  connectionsCheckingInterval: 30_000,
};
const SWITCHES = {
  insecureHTTPParser: undefined,
  requireHostHeader: true,
  joinDuplicateHeaders: undefined,
  rejectNonStandardBodyWrites: false,
};

/** @param {Record<string, any> | Function} [given] @param {Function} [onRequest] */
function Server(given, onRequest) {
  if (!(this instanceof Server)) return new Server(given, onRequest);
  if (typeof given === 'function') [given, onRequest] = [{}, given];
  const options = given ?? {};
  if (typeof options !== 'object' || Array.isArray(options)) throw wrongType('options', 'of type object', options);
  refuseOptions('http.Server', options, 'optimizeEmptyRequests');
  net.Server.call(this, { ...options, allowHalfOpen: true, pauseOnConnect: false, noDelay: options.noDelay ?? true });
  for (const name of Object.keys(COUNTS)) this[name] = optionalCount(options[name], name) ?? COUNTS[name];
  for (const name of Object.keys(SWITCHES)) {
    this[name] = optional(options[name], 'boolean', `options.${name}`) ?? SWITCHES[name];
  }
  if (options.headersTimeout === undefined) this.headersTimeout = Math.min(this.headersTimeout, this.requestTimeout);
  if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
  }
  Object.assign(this, { httpAllowHalfOpen: false, timeout: 0, maxHeadersCount: null, maxRequestsPerSocket: 0 });
  this.shouldUpgradeCallback =
    optional(options.shouldUpgradeCallback, 'function', 'options.shouldUpgradeCallback') ??
    (() => this.listenerCount('upgrade') > 0);
  const { IncomingMessage: Request = IncomingMessage, ServerResponse: Response = ServerResponse } = options;
  const unique = uniqueOf(options.uniqueHeaders);
  const setup = { Request, Response, unique, connections: new Set(), deadlines: new Deadlines() };
  Object.defineProperty(this, SETUP, { value: setup });
  if (onRequest) this.on('request', onRequest);
  this.on('connection', serveConnection).on('listening', () => setup.deadlines.start(this.connectionsCheckingInterval));
}

/** @this {Server} @param {import('../net/socket').Socket} socket */
function serveConnection(socket) {
  new Connection(this, this[SETUP], socket);
}

derive(Server, net.Server, {
  close(callback) {
    if (host.settings.agent_keeps_alive) this.closeIdleConnections();
    this[SETUP].deadlines.stop();
    return net.Server.prototype.close.call(this, callback);
  },

  closeAllConnections() {
    for (const { socket } of [...this[SETUP].connections]) socket.destroy();
  },

  closeIdleConnections() {
    for (const { socket, isIdle } of [...this[SETUP].connections]) if (isIdle) socket.destroy();
  },

  setTimeout(ms, callback) {
    this.timeout = ms;
    return callback ? this.on('timeout', callback) : this;
  },

  [ON_REJECTION](error, event, ...values) {
    const [, response] = values;
    if (event !== 'request') net.Server.prototype[ON_REJECTION].call(this, error, event, ...values);
    else if (response.headersSent || response.writableEnded) response.destroy();
    else {
      response.getHeaderNames().forEach((name) => response.removeHeader(name));
      response.statusCode = 500;
      response.end(STATUS_CODES[500]);
    }
  },
});

module.exports = { Server };
