// One connection of an HTTP server: its requests are read as they come, and answered in that order.
'use strict';
const host = require('host');
const { coded } = require('errors');
const { resetError, publish, soon, presentScope, presentTurn } = require('net/basics');
const { Link } = require('net/link');
const { asksToContinue } = require('http/fields');
const { setHead, addBody, complete } = require('http/incoming');
const { SENDING, emitDrain, emitClose } = require('http/outgoing');
const { Reader } = require('http/reader');
const { STATUS_CODES } = require('http/status');

const STATUS_OF_ERROR = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };
const ignore = () => {};

class Connection {
  /** The requests whose responses have not finished. @type {{request: any, response: any, inTurn?: Function}[]} */
  #unanswered = [];
  /** The request that was read last. */
  #request;
  #reader;
  #scope = presentScope();
  #listeners;
  #isOnLink;
  /** What the responses that wait for their turn have written. */
  #queuedBytes = 0;
  #served = 0;
  #isIdling = false;
  #hasFailed = false;
  /** When the message under way began, if one is, and whether its head is whole. */
  #began = host.now();
  #hasHead = false;

  /** @param {any} server @param {import('./server').Setup} setup @param {import('../net/socket').Socket} socket */
  constructor(server, setup, socket) {
    Object.assign(this, { server, setup, socket });
    socket.server = server;
    this.#isOnLink = socket._handle instanceof Link;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    this.#reader = new Reader(true, this, server);
    setup.connections.add(this);
    setup.deadlines.watch(this, true);
    // A listener with a name would be blamed for the script's work.
    this.#listeners = new Map([
      ['data', (bytes) => this.#scope(() => this.#receive(bytes))],
      ['error', (error) => this.fault(error)],
      ['end', () => this.#hearEnd()],
      ['close', () => this.#hearClose()],
      ['drain', () => this.#hearDrain()],
      ['timeout', () => this.#hearTimeout()],
    ]);
    for (const [event, listener] of this.#listeners) socket.on(event, listener);
    socket.setEncoding = () => {
      const reason = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
      throw coded(Error, 'ERR_HTTP_SOCKET_ENCODING', reason);
    };
  }

  /** Whether it is between requests. One that has had none yet is not. */
  get isIdle() {
    return this.#began === undefined && (this.socket._httpMessage?.finished ?? true);
  }

  /** @param {number} now */
  checkDeadlines(now) {
    const { headersTimeout, requestTimeout } = this.server;
    const isPast = (limit) => limit > 0 && now - this.#began > limit;
    if (!isPast(requestTimeout) && (this.#hasHead || !isPast(headersTimeout))) return;
    this.setup.deadlines.watch(this, false);
    this.fault(coded(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    if (this.#served === 0 && this.#reader.unread === 0 && !this.#hasHead) this.#began = host.now();
    this.#reader.feed(bytes);
    if (this.#reader.unread > 0) this.#began ??= host.now();
    this.setup.deadlines.watch(this, this.#reader.isOpen && this.#began !== undefined);
  }

  /** @param {import('./reader').Head} head */
  head(head) {
    const { server, socket, setup } = this;
    host.payForHttp(true);
    this.#began ??= host.now();
    this.#hasHead = true;
    if (this.#isIdling) socket.setTimeout(server.timeout || 0);
    this.#isIdling = false;
    const request = (this.#request = setHead(new setup.Request(socket), head, server.joinDuplicateHeaders));
    request.upgrade &&= request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
    if (request.upgrade) return this.#handOver(request);
    // A client that sends requests and reads no answers must not fill the memory.
    if (socket.writableNeedDrain || this.#isFlooded()) {
      socket._paused = true;
      socket.pause();
    }
    const response = this.#respondTo(request, head.keepsAlive);
    publish('http.server.request.start', () => ({ request, response, socket, server }));
    if (!socket._httpMessage) response.assignSocket(socket);
    else this.#unanswered.at(-1).inTurn = presentTurn();
    response.on('finish', () => this.#hearFinish(request, response));
    this.#served += 1;
    if (!this.#answerItself(request, response)) server.emit('request', request, response);
  }

  #isFlooded() {
    return this.#queuedBytes >= this.socket.writableHighWaterMark;
  }

  #respondTo(request, keepsAlive) {
    const { keepAliveTimeout, maxRequestsPerSocket, rejectNonStandardBodyWrites } = this.server;
    const highWaterMark = this.socket.writableHighWaterMark;
    const response = new this.setup.Response(request, { highWaterMark, rejectNonStandardBodyWrites });
    const most = maxRequestsPerSocket > 0 ? `, max=${maxRequestsPerSocket}` : '';
    response.shouldKeepAlive = keepsAlive;
    Object.assign(response[SENDING], {
      unique: this.setup.unique,
      keepAliveHint: keepAliveTimeout ? `timeout=${Math.floor(keepAliveTimeout / 1000)}${most}` : '',
      onQueued: (change) => {
        this.#queuedBytes += change;
        this.#readOnIfRelieved();
      },
    });
    this.#unanswered.push({ request, response });
    return response;
  }

  /** What Node decides before the script sees a request. @returns {boolean} whether the script is not to see it */
  #answerItself(request, response) {
    const { server } = this;
    if (request.httpVersion !== '1.1') return false;
    const { host: name, expect } = request.headers;
    const most = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
    response.maxRequestsOnConnectionReached = this.#served >= most;
    if (server.requireHostHeader && name === undefined) response.writeHead(400, { Connection: 'close' }).end();
    else if (this.#served > most) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (expect === undefined) return false;
    else if (!asksToContinue(expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else {
      response[SENDING].owesContinue = true;
      if (server.emit('checkContinue', request, response)) return true;
      response.writeContinue();
      return false;
    }
    return true;
  }

  /** @param {Buffer} bytes */
  body(bytes) {
    addBody(this.#request, bytes, this.socket);
    // Node's parser makes a call of its own for each piece of a body that it takes straight from a socket.
    if (this.#isOnLink) host.drainBetweenCalls();
  }

  /** @param {string[]} trailers */
  end(trailers) {
    [this.#began, this.#hasHead] = [undefined, false];
    complete(this.#request, trailers, this.socket);
  }

  /** @param {Error & {code?: string}} error */
  fault(error) {
    const { socket } = this;
    if (!this.#hasFailed) socket.off('error', this.#listeners.get('error')).on('error', ignore);
    this.#hasFailed = true;
    if (this.server.emit('clientError', error, socket)) return;
    const status = STATUS_OF_ERROR[error.code] ?? 400;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  /** The socket is the script's from here on. */
  #handOver(request) {
    const { server, socket } = this;
    for (const [event, listener] of this.#listeners) socket.off(event, listener);
    delete socket.setEncoding;
    const rest = this.#release();
    complete(request, []);
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    socket.readableFlowing = null;
    if (!server.emit(event, request, socket, rest)) socket.destroy();
  }

  #release() {
    this.setup.connections.delete(this);
    this.setup.deadlines.watch(this, false);
    return this.#reader.close();
  }

  #hearFinish(request, response) {
    const { server, socket } = this;
    publish('http.server.response.finish', () => ({ request, response, socket, server }));
    this.#unanswered.shift();
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    soon(() => emitClose(response));
    const [next] = this.#unanswered;
    if (response[SENDING].isLast) socket.destroySoon ? socket.destroySoon() : socket.end();
    else if (next) next.inTurn?.(() => next.response.assignSocket(socket));
    else if (server.keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(server.keepAliveTimeout + server.keepAliveTimeoutBuffer);
      this.#isIdling = true;
    }
  }

  #hearEnd() {
    const [{ server, socket }, last] = [this, this.#unanswered.at(-1)];
    if (!this.#reader.finish()) return;
    if (server.httpAllowHalfOpen && last) last.response[SENDING].isLast = true;
    else socket.end();
  }

  #hearClose() {
    for (const { request } of this.#unanswered.splice(0)) request.destroy(resetError('aborted'));
    this.#release();
  }

  #hearDrain() {
    this.#readOnIfRelieved();
    if (this.socket._httpMessage) emitDrain(this.socket._httpMessage);
  }

  #readOnIfRelieved() {
    if (!this.socket._paused || this.#isFlooded()) return;
    this.socket._paused = false;
    this.socket.resume();
  }

  #hearTimeout() {
    const { socket } = this;
    const told = [this.#request?.complete === false && this.#request, socket._httpMessage, this.server];
    if (!told.map((each) => each && each.emit('timeout', socket)).includes(true)) socket.destroy();
  }
}

module.exports = { Connection };
