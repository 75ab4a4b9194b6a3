// `net.Server`.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const { coded, wrongType, unmodelled } = require('errors');
const { refuseOptions, wrongValue } = require('util/checks');
const { derive, systemError, checkedPort, publish, soon } = require('net/basics');
const { describe, isIP, onLoopback, optionsFrom } = require('net/address');
const { Link } = require('net/link');
const { Socket, OWN, attach } = require('net/socket');

const STATE = Symbol('server');
const WILDCARDS = ['::', '0.0.0.0'];

/** @param {object | Function} [options] @param {Function} [onConnection] */
function Server(options, onConnection) {
  if (!(this instanceof Server)) return new Server(options, onConnection);
  EventEmitter.call(this);
  host.hasServers = true;
  if (typeof options === 'function') [options, onConnection] = [{}, options];
  else if (options != null && typeof options !== 'object') throw wrongType('options', 'of type object', options);
  const { allowHalfOpen = false, pauseOnConnect, noDelay, keepAlive, keepAliveInitialDelay = 0 } = options ?? {};
  refuseOptions('net.Server', options, 'blockList');
  if (typeof onConnection === 'function') this.on('connection', onConnection);
  Object.defineProperty(this, STATE, { value: { isReferenced: true, attempt: 0 } });
  Object.assign(this, {
    _connections: 0,
    _handle: null,
    allowHalfOpen,
    pauseOnConnect: Boolean(pauseOnConnect),
    noDelay: Boolean(noDelay),
    keepAlive: Boolean(keepAlive),
    keepAliveInitialDelay: Math.trunc(keepAliveInitialDelay / 1000),
    highWaterMark: options?.highWaterMark ?? require('stream').api.getDefaultHighWaterMark(false),
  });
}

/** @param {Server} server @param {string} address @param {number | undefined} port @param {number} site */
function bind(server, address, port, site) {
  const own = port === undefined || WILDCARDS.includes(address) ? address : onLoopback(address);
  const link = own ? Link.listen(own, port, site) : 'EADDRNOTAVAIL';
  if (typeof link === 'string') {
    const error = systemError('listen', link, { address, port: port ?? -1 });
    return soon(() => server.emit('error', error));
  }
  server._handle = link;
  link.hear = (event, id) => event === 'accepted' && welcome(server, new Link(id), address === '::');
  link.reference(server[STATE].isReferenced);
  soon(() => server._handle && server.emit('listening'));
}

/** @param {Server} server @param {Link} link @param {boolean} mapsIPv4 */
function welcome(server, link, mapsIPv4) {
  const socket = new Socket({ allowHalfOpen: server.allowHalfOpen, highWaterMark: server.highWaterMark });
  socket[OWN].mapsIPv4 = mapsIPv4;
  attach(socket, link);
  if (server.maxConnections != null && server._connections >= server.maxConnections) {
    const { localAddress, localPort, localFamily, remoteAddress, remotePort, remoteFamily } = socket;
    server.emit('drop', { localAddress, localPort, localFamily, remoteAddress, remotePort, remoteFamily });
    return socket.destroy();
  }
  if (server.pauseOnConnect) socket.pause();
  else socket.read(0);
  server._connections += 1;
  socket.server = socket._server = server;
  socket[OWN].whenGone = () => {
    server._connections -= 1;
    closeIfEmpty(server);
  };
  server.emit('connection', socket);
  publish('net.server.socket', () => ({ socket }));
}

/** @param {Server} server */
function closeIfEmpty(server) {
  if (!server._handle && server._connections === 0) soon(() => server.emit('close'));
}

/** @param {Server} server @param {AbortSignal} [signal] */
function closeOnAbort(server, signal) {
  if (signal === undefined) return;
  if (typeof signal?.aborted !== 'boolean') throw wrongType('options.signal', 'an instance of AbortSignal', signal);
  const close = () => server.close();
  if (signal.aborted) return soon(close);
  signal.addEventListener('abort', close, { once: true });
  server.once('close', () => signal.removeEventListener('abort', close));
}

derive(Server, EventEmitter, {
  listen(...values) {
    const [options, callback] = optionsFrom(values);
    if (this._handle) {
      throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    }
    if (callback) this.once('listening', callback);
    if (options.fd >= 0 || options.handle || options._handle) unmodelled('`listen` on a descriptor or a handle');
    closeOnAbort(this, options.signal);
    const [site, attempt] = [host.site(), ++this[STATE].attempt];
    const wantsAny = values[0] == null || values[0] === callback || ('port' in options && options.port == null);
    const given = wantsAny && !options.path ? 0 : options.port;
    if (typeof given === 'number' || typeof given === 'string') {
      const port = checkedPort(given, 'options.port');
      const found = (error, address) =>
        attempt === this[STATE].attempt && (error ? this.emit('error', error) : bind(this, address, port, site));
      if (!options.host) bind(this, '::', port, site);
      else if (isIP(options.host)) soon(() => found(null, options.host));
      else require('dns').api.lookup(options.host, found);
    } else if (options.path && typeof options.path === 'string') bind(this, options.path, undefined, site);
    else if ('port' in options || 'path' in options) throw wrongValue('options', options);
    else throw wrongValue('options', options, 'must have the property "port" or "path"');
    return this;
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    const [address = null, port] = this._handle?.addresses() ?? [];
    return port === undefined ? address : describe(address, port);
  },

  getConnections(callback) {
    const count = this._connections;
    soon(() => callback(null, count));
    return this;
  },

  close(callback) {
    this[STATE].attempt += 1;
    const notRunning = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this._handle ? callback : notRunning);
    this._handle?.close();
    this._handle = null;
    closeIfEmpty(this);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((done) => this.close(done));
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  ref() {
    this._handle?.reference(true);
    this[STATE].isReferenced = true;
    return this;
  },

  unref() {
    this._handle?.reference(false);
    this[STATE].isReferenced = false;
    return this;
  },
});

module.exports = { Server };
