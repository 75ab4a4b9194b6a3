// `http.ServerResponse`.
'use strict';
const { coded, wrongType } = require('errors');
const { wrongValue } = require('util/checks');
const { derive, publish } = require('net/basics');
const { validateHeaderName, validateHeaderValue, refuseUnsendable, pairsOf, mentions } = require('http/fields');
const { composeHead } = require('http/head');
const { OutgoingMessage, SENDING, writeRaw, flush, emitClose } = require('http/outgoing');
const { refuseIfSent } = require('http/outgoing-fields');
const { STATUS_CODES } = require('http/status');

/** RFC 8288: a target in angle brackets, and its parameters. */
const LINK = /^<[^>\r\n]*>(\s*;\s*[^;"\s]+(=("[^"\r\n]*"|[^;"\s]*))?)*$/;

/** @param {import('./incoming').IncomingMessage} request @param {object} [options] */
function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  this._hasBody = request.method !== 'HEAD';
  this._sent100 = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = mentions(request.headers.te, 'chunked');
    this.shouldKeepAlive = false;
  }
  publish('http.server.response.created', () => ({ request, response: this }));
}

/** @this {import('../net/socket').Socket} */
function closeWithSocket() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

/** @param {ServerResponse} response @param {number} status @param {string} lines @param {Function} [callback] */
function inform(response, status, lines, callback) {
  writeRaw(response, `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines}\r\n`, 'latin1', callback);
}

derive(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  assignSocket(socket) {
    if (socket._httpMessage) {
      throw coded(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    }
    socket._httpMessage = this;
    socket.on('close', closeWithSocket);
    this.socket = socket;
    this.emit('socket', socket);
    flush(this);
  },

  detachSocket(socket) {
    socket.removeListener('close', closeWithSocket);
    socket._httpMessage = this.socket = null;
  },

  writeContinue(callback) {
    inform(this, 100, '', callback);
    this._sent100 = true;
  },

  writeProcessing(callback) {
    inform(this, 102, '', callback);
  },

  writeEarlyHints(hints, callback) {
    if (typeof hints !== 'object' || !hints || Array.isArray(hints)) throw wrongType('hints', 'of type object', hints);
    const { link, ...others } = hints;
    const links = [link ?? []].flat();
    if (!links.every((each) => typeof each === 'string' && LINK.test(each))) {
      throw wrongValue('hints', link, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
    }
    const lines = Object.entries({ Link: links.join(', '), ...others }).map(([name, value]) => {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      return `${name}: ${value}\r\n`;
    });
    if (links.length > 0) inform(this, 103, lines.join(''), callback);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  writeHead(given, reason, fields) {
    refuseIfSent(this, 'write');
    const [own, status] = [this[SENDING], given | 0];
    if (status < 100 || status > 999) {
      const shown = typeof given === 'object' ? require('inspect').inspect(given) : given;
      throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`);
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
    this.statusCode = status;
    const pairs = pairsOf(fields ?? (typeof reason === 'string' ? undefined : reason));
    // Fields that are given here alone are sent as they are, and cannot be read back.
    if (own.fields) {
      const named = pairs.filter(([name]) => name);
      const isList = Array.isArray(fields ?? reason);
      if (isList) named.forEach(([name]) => own.fields.delete(`${name}`.toLowerCase()));
      for (const [name, value] of named) this[isList ? 'appendHeader' : 'setHeader'](name, value);
    }
    refuseUnsendable(this.statusMessage, 'statusMessage');
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not go on to send the body that it has held back.
    if (own.owesContinue && !this._sent100) this.shouldKeepAlive = false;
    composeHead(this, own, `HTTP/1.1 ${status} ${this.statusMessage}`, own.fields ? undefined : pairs);
    return this;
  },
});
ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

module.exports = { ServerResponse };
