// A client's request on its socket: from when it gets one, until its response is over or the socket is.
'use strict';
const { resetError, publish, soon } = require('net/basics');
const { IncomingMessage, setHead, addBody, complete } = require('http/incoming');
const { SENDING, flush, emitDrain, emitClose } = require('http/outgoing');
const { Reader } = require('http/reader');

/** What is told of an interim response. */
const INFORMATION =
  'statusCode statusMessage httpVersion httpVersionMajor httpVersionMinor headers rawHeaders'.split(' ');

/** Node's `fetch` has a client of its own, which is not heard on these channels. @param {any} request */
function announce(request, /** @type {string} */ name, /** @type {object=} */ more) {
  if (!request[SENDING].isFetch) publish(`http.client.${name}`, () => ({ request, ...more }));
}

/** @param {any} request @param {Error} error */
function emitError(request, error) {
  announce(request, 'request.error', { error });
  request.emit('error', error);
}

/** The request was destroyed, or its socket failed, before they met. A good socket serves another. */
function endWithoutSocket(/** @type {any} */ request, /** @type {any} */ socket, /** @type {Error=} */ failure) {
  request.destroyed = true;
  const error = failure ?? request[SENDING].error ?? socket?.errored;
  if (socket && !failure && request.agent && !socket.destroyed) socket.emit('free');
  else socket?.on('error', () => {}).destroy();
  if (error || !request.aborted) emitError(request, error ?? resetError('socket hang up'));
  emitClose(request);
}

class Exchange {
  #reader;
  #listeners;
  /** The message being read, which may be an interim one. */
  #message;
  #passesOnTimeout = false;
  #isOver = false;
  #tellResponseOfTimeout = () => this.request.res.emit('timeout');

  /** @param {any} request @param {import('../net/socket').Socket} socket */
  constructor(request, socket) {
    const own = request[SENDING];
    Object.assign(this, { request, socket });
    [own.exchange, request.socket, socket._httpMessage] = [this, socket, request];
    socket._handle?.rename?.(own.site);
    this.#reader = new Reader(false, this, request);
    const hear = {
      error: (error) => this.#hearError(error),
      data: (bytes) => this.#receive(bytes),
      end: () => this.#hearEnd(),
      close: () => this.#hearClose(),
      drain: () => emitDrain(request),
    };
    this.#listeners = new Map(Object.entries(hear).map(([event, step]) => [event, (it) => own.scope(() => step(it))]));
    for (const [event, listener] of this.#listeners) socket.on(event, listener);
    if (request.timeout !== undefined || own.wantsTimeout || request.agent?.options?.timeout) this.passOnTimeout();
    request.emit('socket', socket);
    flush(request);
  }

  /** The request hears of its socket's timeout once. */
  passOnTimeout() {
    if (this.#passesOnTimeout) return;
    this.#passesOnTimeout = true;
    this.#listeners.set('timeout', this.request.timeoutCb = () => this.request.emit('timeout'));
    this.socket.once('timeout', this.#listeners.get('timeout'));
  }

  /** @param {...string} events */
  #stopHearing(...events) {
    for (const [event, listener] of this.#listeners) if (events.includes(event)) this.socket.off(event, listener);
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    this.#reader.feed(bytes);
    if (this.request.res?.complete) this.#stopReading();
  }

  #stopReading() {
    this.#stopHearing('data', 'end');
    return this.#reader.close();
  }

  /** @param {import('./reader').Head} head */
  head(head) {
    const { request, socket } = this;
    // A server that answers twice cannot be trusted with the connection.
    if (request.res) {
      this.#stopReading();
      return void socket.destroy();
    }
    const response = (this.#message = setHead(new IncomingMessage(socket), head, request.joinDuplicateHeaders));
    if (head.upgrades || request.method === 'CONNECT') return this.#handOver(response);
    if (head.start < 200 && head.start !== 101) {
      if (head.start === 100) request.emit('continue');
      return void request.emit('information', Object.fromEntries(INFORMATION.map((name) => [name, response[name]])));
    }
    const isEmpty = request.method === 'HEAD';
    if (isEmpty) this.#reader.skipBody(true);
    request.shouldKeepAlive &&= head.keepsAlive;
    [request.res, response.req] = [response, request];
    announce(request, 'response.finish', { response });
    response.on('end', () => this.#hearResponseEnd());
    request.on('finish', () => response.readableEnded && !request.destroyed && this.#free());
    socket.on('timeout', this.#tellResponseOfTimeout);
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** @param {Buffer} bytes */
  body(bytes) {
    addBody(this.#message, bytes, this.socket);
  }

  /** @param {string[]} trailers */
  end(trailers) {
    complete(this.#message, trailers, this.socket);
  }

  /** @param {Error} error */
  fault(error) {
    // A stream that ends too soon is told of when the socket closes.
    if (error.code === 'HPE_INVALID_EOF_STATE') return;
    this.#stopReading();
    this.socket.destroy();
    this.#fail(error);
  }

  /** @param {Error} error */
  #fail(error) {
    this.socket._hadError = true;
    emitError(this.request, error);
  }

  /** The socket is the script's from here on. */
  #handOver(response) {
    const { request, socket } = this;
    const [rest, event] = [this.#stopReading(), request.method === 'CONNECT' ? 'connect' : 'upgrade'];
    this.#stopHearing('drain', 'timeout');
    response.upgrade = true;
    complete((request.res = response), []);
    if (request.listenerCount(event) === 0) return void socket.destroy();
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    this.#stopHearing('close', 'error');
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    emitClose(request);
  }

  #hearResponseEnd() {
    const { request, socket } = this;
    request[SENDING].isAnswered = true;
    this.#stopHearing('timeout');
    socket.removeListener('timeout', this.#tellResponseOfTimeout);
    if (request.shouldKeepAlive) return request.writableFinished && this.#free();
    return socket.writable && (socket.destroySoon ? socket.destroySoon() : socket.end());
  }

  /** Both messages are over, and the socket can carry another request. */
  #free() {
    const { request, socket } = this;
    if (this.#isOver || !request.shouldKeepAlive || request.res.aborted) return;
    this.#isOver = request.destroyed = true;
    if (this.#passesOnTimeout) socket.setTimeout(0);
    this.#stopReading();
    this.#stopHearing('close', 'error', 'drain');
    request.res.socket = null;
    soon(() => {
      emitClose(request);
      socket.emit('free');
    });
  }

  /** @param {Error} error */
  #hearError(error) {
    this.#fail(error);
    this.#reader.finish();
    this.#stopReading();
  }

  #hearEnd() {
    if (!this.request.res && !this.socket._hadError) this.#fail(resetError('socket hang up'));
    this.#reader.finish();
    this.#stopReading();
    this.socket.destroy();
  }

  #hearClose() {
    const { request, socket } = this;
    const response = request.res;
    request.destroyed = true;
    if (response?.readable && !response.complete) response.destroy(resetError('aborted'));
    else if (!response && !socket._hadError) this.#fail(resetError('socket hang up'));
    emitClose(request);
    this.#stopReading();
  }
}

module.exports = { Exchange, announce, endWithoutSocket };
