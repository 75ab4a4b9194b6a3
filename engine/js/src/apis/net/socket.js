// `net.Socket`: a duplex stream over a link.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const { coded, needFunction, unmodelled } = require('errors');
const { derive, systemError, checkedDelay, soon } = require('net/basics');
const { describe, optionsFrom } = require('net/address');

const OWN = Symbol('socket');

/** @param {object | number} [options] */
function Socket(options = {}) {
  if (!(this instanceof Socket)) return new Socket(options);
  const given = typeof options === 'number' ? { fd: options } : { ...options };
  for (const name of ['fd', 'handle', 'onread', 'blockList']) {
    if (given[name] !== undefined) unmodelled(`the option \`${name}\` of \`net.Socket\``);
  }
  const own = { timer: undefined, isReading: false, isReferenced: true, aborts: false, read: 0, sent: 0 };
  Object.defineProperty(this, OWN, { value: own });
  Object.assign(this, { connecting: false, _handle: null, _host: null, server: null });
  const { highWaterMark, readableHighWaterMark, writableHighWaterMark, readable, writable, signal } = given;
  const marks = { highWaterMark, readableHighWaterMark, writableHighWaterMark };
  const allowHalfOpen = Boolean(given.allowHalfOpen);
  Duplex.call(this, { ...marks, readable, writable, signal, allowHalfOpen, emitClose: false, decodeStrings: false });
  this.on('end', refuseLateWrites);
}

/** @this {Socket} */
function refuseLateWrites() {
  if (this.allowHalfOpen) return;
  this.write = function (...values) {
    if (!this.writableEnded) return Duplex.prototype.write.apply(this, values);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    const callback = values.slice(1).find((value) => typeof value === 'function');
    if (callback) soon(() => callback(error));
    this.destroy(error);
    return false;
  };
}

/** @param {Socket} socket */
const noteActivity = (socket) => void socket[OWN].timer?.refresh();

/** @param {Socket} socket @param {boolean} reads */
function setReading(socket, reads) {
  if (socket[OWN].isReading === reads || !socket._handle || socket.connecting) return;
  socket[OWN].isReading = reads;
  socket._handle.read(reads);
}

/** @param {Socket} socket @param {string} [code] */
function finishWriting(socket, code) {
  const { whenWritten } = socket[OWN];
  socket[OWN].whenWritten = undefined;
  noteActivity(socket);
  whenWritten?.(code && systemError('write', code));
}

/** What a socket does about each event of its link. @type {Record<string, (socket: Socket, value: any) => void>} */
const HEARING = {
  connected(socket, code) {
    const { target } = socket[OWN];
    socket.connecting = false;
    if (code) return void socket.destroy(systemError('connect', target.port === undefined ? 'ENOENT' : code, target));
    noteActivity(socket);
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  },
  received(socket, bytes) {
    noteActivity(socket);
    socket[OWN].read += bytes.byteLength;
    if (!socket.push(Buffer.from(bytes))) setReading(socket, false);
  },
  ended(socket, code) {
    if (code) return void socket.destroy(systemError('read', code));
    noteActivity(socket);
    socket.push(null);
    socket.read(0);
  },
  written: finishWriting,
  closed(socket) {
    finishWriting(socket, socket[OWN].isShuttingDown ? undefined : 'ECANCELED');
    socket.emit('close', socket[OWN].hadError);
  },
};

/** @param {Socket} socket @param {import('./link').Link} link */
function attach(socket, link) {
  socket._handle = link;
  Object.assign(socket[OWN], { isReading: false, isShuttingDown: false, addresses: undefined });
  link.hear = (event, value) => HEARING[event](socket, value);
  if (!socket[OWN].isReferenced) link.reference(false);
}

/** @param {Socket} socket @param {Uint8Array} bytes @param {(error?: Error) => void} done */
function send(socket, bytes, done) {
  const own = socket[OWN];
  if (socket.connecting) {
    const fail = () =>
      done(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    own.early = bytes.length;
    socket.once('close', fail).once('connect', () => send(socket.off('close', fail), bytes, done));
    return;
  }
  own.early = 0;
  if (!socket._handle) return done(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
  noteActivity(socket);
  own.sent += bytes.length;
  const result = socket._handle.write(bytes);
  if (result === false) own.whenWritten = done;
  else done(result === true ? undefined : systemError('write', result));
}

/** @param {{chunk: string | Uint8Array, encoding: string}} piece @returns {Uint8Array} */
const bytesOf = ({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);

/** The other end stays known after the socket has closed, if it was asked for. @param {Socket} socket */
function remoteOf(socket) {
  if (socket._handle && !socket.connecting) socket[OWN].addresses ??= socket._handle.addresses();
  const [, , address, port] = socket[OWN].addresses ?? [];
  return describe(asSeenBy(socket, address), port);
}

/** A server on `::` sees IPv4 addresses in their IPv6 form. @param {Socket} socket @param {string} [address] */
const asSeenBy = (socket, address) => (socket[OWN].mapsIPv4 && address?.includes('.') ? `::ffff:${address}` : address);

derive(Socket, Duplex, {
  connect(...values) {
    require('net/dial').dial(this, ...optionsFrom(values));
    return this;
  },

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => setReading(this, true));
    else setReading(this, true);
  },

  _write(chunk, encoding, done) {
    send(this, bytesOf({ chunk, encoding }), done);
  },

  _writev(pieces, done) {
    send(this, Buffer.concat(pieces.map(bytesOf)), done);
  },

  _final(done) {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    if (!this._handle) return done();
    Object.assign(this[OWN], { whenWritten: done, isShuttingDown: true });
    this._handle.shutDown();
  },

  _destroy(error, done) {
    const [link, own] = [this._handle, this[OWN]];
    Object.assign(this, { connecting: false, _handle: null });
    host.clearTimeout(own.timer);
    Object.assign(own, { timer: undefined, hadError: Boolean(error) });
    link?.close(own.aborts);
    done(error);
    // A socket that was still looking for its address has no link, but closes as late as one that has.
    if (!link && own.target) host.inClosingPhase(own.site, () => this.emit('close', own.hadError));
    else if (!link) soon(() => this.emit('close'));
    own.whenGone?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    if (!this._handle) return this.destroy(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    this[OWN].aborts = true;
    return this.destroy();
  },

  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    this.timeout = ms;
    const delay = checkedDelay(ms, 'msecs');
    host.clearTimeout(this[OWN].timer);
    this[OWN].timer = delay > 0 ? host.setTimeout(() => this._onTimeout(), delay).unref() : undefined;
    if (callback !== undefined) this[delay > 0 ? 'once' : 'removeListener']('timeout', needFunction(callback));
    return this;
  },

  _onTimeout() {
    this.emit('timeout');
  },

  // On loopback nothing is lost or held back, so these have nothing to change.
  setNoDelay() {
    return this;
  },

  setKeepAlive() {
    return this;
  },

  ref() {
    this._handle?.reference(true);
    this[OWN].isReferenced = true;
    return this;
  },

  unref() {
    this._handle?.reference(false);
    this[OWN].isReferenced = false;
    return this;
  },

  address() {
    const [address, port] = this._handle?.addresses() ?? [];
    return describe(asSeenBy(this, address), port);
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    return this.readable ? (this.writable ? 'open' : 'readOnly') : this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle || this.connecting ? this.writableLength : undefined;
  },

  get bytesRead() {
    return this[OWN]?.read;
  },

  get bytesWritten() {
    const own = this[OWN];
    return own && this.writableBuffer.reduce((sum, piece) => sum + bytesOf(piece).length, own.sent + (own.early ?? 0));
  },
});

for (const part of ['Address', 'Family', 'Port']) {
  const getter = (find) => ({
    get() {
      return this[OWN] && find(this)[part.toLowerCase()];
    },
    configurable: true,
    enumerable: true,
  });
  Object.defineProperty(Socket.prototype, `remote${part}`, getter(remoteOf));
  Object.defineProperty(Socket.prototype, `local${part}`, getter((socket) => socket.address()));
}

module.exports = { Socket, OWN, attach, noteActivity };
