// `http.IncomingMessage`: a request that a server has got, or a response that a client has.
'use strict';
const { Readable, finished } = require('stream').api;
const { derive, soon } = require('net/basics');
const { fold } = require('http/fields');

const VIEWS = Symbol('views');

/** @param {import('../net/socket').Socket} [socket] */
function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // It reads nothing ahead, so that a body that the script has not asked for is known as such.
  this._readableState.readingMore = true;
  this[VIEWS] = {};
  this.socket = this.client = socket;
  this.httpVersionMajor = this.httpVersionMinor = this.httpVersion = null;
  this.complete = this.aborted = this.joinDuplicateHeaders = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.url = '';
  this.upgrade = this.method = this.statusCode = this.statusMessage = null;
  // Stream libraries know a request by these two.
  this._consuming = this._dumped = false;
}

/** @param {import('../net/socket').Socket} [socket] */
function resumeSocket(socket) {
  if (socket?.readable && !socket._paused) socket.resume();
}

derive(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  /** It aborts if the message is cut short. */
  get signal() {
    if (!this[VIEWS].controller) {
      const controller = (this[VIEWS].controller = new (require('abort').AbortController)());
      if (this.destroyed) controller.abort();
      else this.once('close', () => controller.abort());
    }
    return this[VIEWS].controller.signal;
  },

  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(ms);
    return this;
  },

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeSocket(this.socket);
  },

  _destroy(given, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // Nobody has to listen for the errors of a message.
    const finish = () => done(this.listenerCount('error') > 0 ? given : null);
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed) return soon(finish);
    socket.destroy(given);
    const stop = finished(socket, () => {
      stop();
      soon(finish);
    });
  },

  /** Throws away the body, which nobody will read. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },

  _addHeaderLine(name, value, fields) {
    fold(fields, name, value, this.joinDuplicateHeaders);
  },
});

/** @param {object} fields @param {string} name @param {string} value */
const keepApart = (fields, name, value) => void (fields[name.toLowerCase()] ??= []).push(value);

for (const [view, raw] of [['headers', 'rawHeaders'], ['trailers', 'rawTrailers']]) {
  for (const name of [view, `${view}Distinct`]) {
    Object.defineProperty(IncomingMessage.prototype, name, {
      get() {
        const views = (this[VIEWS] ??= {});
        if (views[name]) return views[name];
        const [fields, list] = [name === view ? {} : { __proto__: null }, this[raw] ?? []];
        for (let at = 0; at < list.length; at += 2) {
          (name === view ? fold : keepApart)(fields, list[at], list[at + 1], this.joinDuplicateHeaders);
        }
        return (views[name] = fields);
      },
      set(fields) {
        (this[VIEWS] ??= {})[name] = fields;
      },
      configurable: true,
    });
  }
}

/** @param {IncomingMessage} message @param {import('./reader').Head} head @param {boolean} [joinsAll] */
function setHead(message, { start, text, minor, fields, upgrades }, joinsAll) {
  if (typeof start === 'string') [message.method, message.url] = [start, text];
  else [message.statusCode, message.statusMessage] = [start, text];
  [message.httpVersionMajor, message.httpVersionMinor, message.httpVersion] = [1, minor, `1.${minor}`];
  [message.rawHeaders, message.upgrade, message.joinDuplicateHeaders] = [fields, upgrades, Boolean(joinsAll)];
  return message;
}

/** @param {IncomingMessage} message @param {Buffer} bytes @param {import('../net/socket').Socket} socket */
function addBody(message, bytes, socket) {
  if (!message._dumped && !message.push(bytes)) socket.pause();
}

/** @param {IncomingMessage} message @param {string[]} trailers @param {import('../net/socket').Socket} socket */
function complete(message, trailers, socket) {
  message.complete = true;
  if (trailers.length > 0) Object.assign(message, { rawTrailers: trailers, trailers: null, trailersDistinct: null });
  message.push(null);
  resumeSocket(socket);
}

module.exports = { IncomingMessage, setHead, addBody, complete };
