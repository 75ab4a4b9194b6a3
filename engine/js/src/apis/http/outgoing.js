// `http.OutgoingMessage`: what a server's response and a client's request share. It is no `Writable`, but writes to
// its socket, and keeps what it is given until it has one.
'use strict';
const { EventEmitter } = require('events');
const { Buffer } = require('buffer');
const { Stream, getDefaultHighWaterMark } = require('stream').api;
const { coded, wrongType } = require('errors');
const { derive, soon } = require('net/basics');
const { FIELD_METHODS, SENDING } = require('http/outgoing-fields');

const LINE_END = '\r\n';

/** @param {{highWaterMark?: number, rejectNonStandardBodyWrites?: boolean}} [options] */
function OutgoingMessage(options) {
  Stream.call(this);
  this[SENDING] = {
    fields: undefined,
    removed: new Set(),
    length: undefined,
    isLast: false,
    trailer: '',
    written: 0,
    corked: 0,
    /** The chunks written while it is corked, which go out as one. */
    held: [],
    needsDrain: false,
    error: null,
    highWaterMark: options?.highWaterMark ?? getDefaultHighWaterMark(false),
    refusesBody: Boolean(options?.rejectNonStandardBodyWrites),
    /** Is told by how much `outputSize` has changed. @type {((change: number) => void) | undefined} */
    onQueued: undefined,
  };
  this.outputData = [];
  this.outputSize = 0;
  this.socket = null;
  this.writable = this.shouldKeepAlive = this.useChunkedEncodingByDefault = true;
  this.destroyed = this.finished = this.chunkedEncoding = this.sendDate = this.strictContentLength = false;
  this.maxRequestsOnConnectionReached = false;
  // Packages read these: middleware, and the stream libraries that have to know a message when they see one.
  this._header = null;
  this._hasBody = this._defaultKeepAlive = true;
  this._headerSent = this._closed = this._removedConnection = this._removedContLen = false;
}

const afterEnd = () => coded(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');

/** @param {OutgoingMessage} message @param {Error} error @param {Function} [callback] */
function failWrite(message, error, callback) {
  soon(() => {
    callback?.(error);
    if (!message.destroyed && !message._closed) message.emit('error', error);
  });
}

/** @param {OutgoingMessage} message @param {number} total @param {boolean} isAll */
function checkLength(message, total, isAll) {
  const { length } = message[SENDING];
  const isCounted = length !== undefined && message._hasBody && !message.chunkedEncoding;
  if (!message.strictContentLength || !isCounted || total === length || (total < length && !isAll)) return;
  const text = `Response body's content-length of ${total} byte(s) does not match the content-length of`;
  throw coded(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', `${text} ${length} byte(s) set in header`);
}

/** @typedef {{data: any, encoding?: string, callback?: Function, size: number}} Piece */

/** @param {OutgoingMessage} message @param {Piece[]} pieces */
function sendChunk(message, pieces) {
  message._send(pieces.reduce((sum, { size }) => sum + size, 0).toString(16) + LINE_END, 'latin1');
  for (const { data, encoding } of pieces) message._send(data, encoding);
  return message._send(LINE_END, 'latin1', (error) => pieces.forEach(({ callback }) => callback?.(error)));
}

/**
 * @param {OutgoingMessage} message @param {string | Uint8Array} data @param {string | null} [encoding]
 * @param {Function} [callback] @param {boolean} [isAll] whether `end` gave it
 */
function writeBody(message, data, encoding, callback, isAll) {
  const own = message[SENDING];
  if (data === null) throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
    throw wrongType('chunk', 'of type string or an instance of Buffer or Uint8Array', data);
  }
  if (message.finished || message.destroyed) {
    const gone = () => coded(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
    failWrite(message, message.finished ? afterEnd() : gone(), callback);
    return false;
  }
  const size = typeof data === 'string' ? Buffer.byteLength(data, encoding) : data.length;
  if (!message._header) {
    if (isAll) own.length = size;
    message._implicitHeader();
  }
  checkLength(message, own.written + size, isAll);
  own.written += size;
  if (!message._hasBody) {
    const refusal = 'Adding content for this request method or response status is not allowed.';
    if (own.refusesBody) throw coded(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', refusal);
    if (callback) soon(callback);
    return true;
  }
  // All that one callback writes leaves together.
  const { socket } = message;
  if (!isAll && socket && !socket.writableCorked) {
    socket.cork();
    soon(() => socket.uncork());
  }
  if (!message.chunkedEncoding || size === 0) return message._send(data, encoding, callback);
  if (own.corked === 0 || !message._headerSent) return sendChunk(message, [{ data, encoding, callback, size }]);
  own.held.push({ data, encoding, callback, size });
  return message.writableLength < message.writableHighWaterMark;
}

/** @param {OutgoingMessage} message @returns {boolean} whether the socket takes more */
function emptyQueue(message) {
  const [queue, size, { socket }] = [message.outputData.splice(0), message.outputSize, message];
  if (queue.length === 0) return false;
  socket.cork();
  const answers = queue.map(({ data, encoding, callback }) => socket.write(data, encoding, callback));
  socket.uncork();
  message.outputSize = 0;
  message[SENDING].onQueued?.(-size);
  return answers.at(-1);
}

/** Writes past the head and the framing. @param {OutgoingMessage} message @returns {boolean} */
function writeRaw(message, data, encoding, callback) {
  const { socket } = message;
  if (socket?.destroyed) return false;
  if (socket?._httpMessage === message && socket.writable) {
    emptyQueue(message);
    return socket.write(data, encoding, callback);
  }
  message.outputData.push({ data, encoding, callback });
  message.outputSize += data.length;
  message[SENDING].onQueued?.(data.length);
  return message.outputSize < message[SENDING].highWaterMark;
}

/** @param {OutgoingMessage} message */
function emitDrain(message) {
  if (!message[SENDING].needsDrain || message.finished) return;
  message[SENDING].needsDrain = false;
  message.emit('drain');
}

/** It has been given its socket. @param {OutgoingMessage} message */
function flush(message) {
  if (!message.socket?.writable) return;
  for (let corks = message[SENDING].corked; corks > 0; corks--) message.socket.cork();
  const takesMore = emptyQueue(message);
  if (message.finished) message._finish();
  else if (takesMore) emitDrain(message);
}

/** @param {OutgoingMessage} message */
function emitClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

derive(OutgoingMessage, Stream, {
  ...FIELD_METHODS,

  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  write(data, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const takesMore = writeBody(this, data, encoding, typeof callback === 'function' ? callback : undefined);
    if (!takesMore) this[SENDING].needsDrain = true;
    return takesMore;
  },

  end(data, encoding, given) {
    if (typeof data === 'function') [data, given] = [null, data];
    else if (typeof encoding === 'function') [encoding, given] = [null, encoding];
    const [own, callback] = [this[SENDING], typeof given === 'function' ? given : undefined];
    if (this.finished) {
      if (data) this.destroyed || failWrite(this, afterEnd(), callback);
      else if (!this.writableFinished) callback && this.on('finish', callback);
      else callback?.(coded(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
      return this;
    }
    this.socket?.cork();
    if (data) writeBody(this, data, encoding, undefined, true);
    else if (!this._header) {
      own.length = 0;
      this._implicitHeader();
    }
    if (callback) this.once('finish', callback);
    checkLength(this, own.written, true);
    if (own.held.length > 0) sendChunk(this, own.held.splice(0));
    const finish = () => this.socket?._hadError || this.emit('finish');
    if (this._hasBody && this.chunkedEncoding) this._send(`0${LINE_END}${own.trailer}${LINE_END}`, 'latin1', finish);
    else if (!this._headerSent || this.writableLength || data) this._send('', 'latin1', finish);
    else soon(finish);
    for (let corks = this.socket?.writableCorked ?? 0; corks > 0; corks--) this.socket.uncork();
    own.corked = 0;
    this.finished = true;
    if (this.outputData.length === 0 && this.socket?._httpMessage === this) this._finish();
    return this;
  },

  /** The head goes with the first thing that is sent. */
  _send(data, encoding, callback) {
    if (!this._headerSent && this._header !== null) {
      this._headerSent = true;
      const canJoin = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
      if (canJoin) data = this._header + data;
      else writeRaw(this, this._header, 'latin1');
    }
    return writeRaw(this, data, encoding, callback);
  },

  _finish() {
    this.emit('prefinish');
  },

  _implicitHeader() {
    throw coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('', 'latin1');
  },

  cork() {
    this[SENDING].corked += 1;
    this.socket?.cork();
  },

  uncork() {
    const own = this[SENDING];
    own.corked = Math.max(0, own.corked - 1);
    const releases = own.corked === 0 && own.held.length > 0;
    if (releases) sendChunk(this, own.held.splice(0));
    this.socket?.uncork();
    if (releases && this.writableLength === 0) emitDrain(this);
  },

  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(ms);
    else this.once('socket', (socket) => socket.setTimeout(ms));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[SENDING].error = error;
    if (this.socket) this.socket.destroy(error);
    else {
      this.once('socket', (socket) => socket.destroy(error));
      soon(() => emitClose(this));
    }
    return this;
  },

  pipe() {
    this.emit('error', coded(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
});

/** @type {Record<string, (message: OutgoingMessage, own: any) => unknown>} */
const GETTERS = {
  errored: (_, own) => own.error,
  closed: (message) => message._closed,
  headersSent: (message) => Boolean(message._header),
  writableEnded: (message) => message.finished,
  writableFinished: (message) => message.finished && message.outputSize === 0 && !message.socket?.writableLength,
  writableObjectMode: () => false,
  writableLength: (message, own) =>
    own.held.reduce((sum, { size }) => sum + size, message.outputSize + (message.socket?.writableLength ?? 0)),
  writableHighWaterMark: (message, own) => message.socket?.writableHighWaterMark ?? own.highWaterMark,
  writableCorked: (_, own) => own.corked,
  writableNeedDrain: (message, own) => !message.destroyed && !message.finished && own.needsDrain,
};
for (const [name, find] of Object.entries(GETTERS)) {
  const get = function () {
    return this[SENDING] && find(this, this[SENDING]);
  };
  Object.defineProperty(OutgoingMessage.prototype, name, { get, configurable: true });
}

module.exports = { OutgoingMessage, SENDING, writeRaw, flush, emitDrain, emitClose };
