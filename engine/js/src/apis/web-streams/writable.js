// A writable stream, its writer and its controller (Streams, "Writable streams"), as the glue sees them.
'use strict';
const { Promise, defer, rejectQuietly, promiseOf, Line, SizedLine, badState } = require('web-streams/basics');

const END = Symbol('end');

/** @typedef {{start?: Function, write: Function, close: Function, abort: Function}} Sink */

class Writable {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  error = undefined;
  /** @type {?Writer} */
  writer = null;
  isFull;
  controller = new Control(this);
  #sink;
  #strategy;
  #queue = new SizedLine();
  #writes = new Line();
  /** The promises of the close that was asked for, of what the sink is doing, and of an abort that waits for that. */
  #closing = null;
  #inFlight = null;
  #abort = null;
  #hasStarted = false;
  #ended = null;

  /** @param {Sink} sink @param {import('./basics').Strategy} strategy */
  constructor(sink, strategy) {
    this.#sink = sink;
    this.#strategy = strategy;
    this.isFull = this.room <= 0;
  }

  get room() { return this.#strategy.mark - this.#queue.total; }
  get isClosing() { return this.#closing !== null; }
  get isOpen() { return this.state === 'writable' && !this.isClosing; }
  get isOver() { return this.state === 'closed' || this.state === 'errored'; }

  /** Settles as the stream does, whoever holds it: Node's `finished` waits for this. */
  get ended() {
    this.#ended ??= defer();
    if (this.isOver) this.#announceEnd(this.#ended);
    return this.#ended.promise;
  }

  /** @param {...?import('./basics').Deferred} promises */
  #announceEnd(...promises) {
    for (const promise of promises.filter((each) => each?.isPending)) {
      if (this.state === 'closed') promise.resolve();
      else rejectQuietly(promise, this.error);
    }
  }

  start() {
    const then = (next) => (outcome) => {
      this.#hasStarted = true;
      next(outcome);
    };
    promiseOf(this.#sink.start?.(this.controller)).then(
      then(() => this.#advance()),
      then((error) => this.#give(error)),
    );
    return this;
  }

  /** @param {unknown} chunk @param {Writer} writer @returns {Promise<void>} */
  write(chunk, writer) {
    let size = 1;
    try {
      if (!this.isOver) size = this.#strategy.size(chunk);
    } catch (error) {
      this.fail(error);
    }
    if (writer !== this.writer) return Promise.reject(badState('Mismatched WritableStreams'));
    if (this.state !== 'errored' && (this.isClosing || this.state === 'closed')) {
      return Promise.reject(badState('WritableStream is closed'));
    }
    if (this.state !== 'writable') return Promise.reject(this.error);
    const written = defer();
    this.#writes.push(written);
    try {
      this.#queue.push(chunk, size);
    } catch (error) {
      this.fail(error);
    }
    this.#updateFullness();
    this.#advance();
    return written.promise;
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.isOver) return Promise.reject(badState('WritableStream is closed'));
    const { promise } = (this.#closing = defer());
    if (this.isFull && this.state === 'writable') this.writer?.ready.resolve();
    this.#queue.push(END, 0);
    this.#advance();
    return promise;
  }

  /** @param {unknown} reason @returns {Promise<void>} */
  abort(reason) {
    if (!this.isOver) this.controller.aborter.abort(reason);
    if (this.isOver) return Promise.resolve();
    if (this.#abort) return this.#abort.done.promise;
    const done = defer();
    this.#abort = { done, reason, isLate: this.state === 'erroring' };
    this.fail(reason);
    return done.promise;
  }

  /** Begins to fail, if it has not; the rest waits for the sink. @param {unknown} error */
  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = error;
    if (this.writer) this.writer.ready = rejectQuietly(this.writer.ready, error);
    this.#advance();
  }

  /** The sink has rejected. @param {unknown} error */
  #give(error) {
    if (this.state === 'writable') this.fail(error);
    else this.#advance();
  }

  #finishFailing() {
    this.state = 'errored';
    this.#queue = new SizedLine();
    for (const write of this.#writes.takeAll()) write.reject(this.error);
    const abort = this.#abort;
    this.#abort = null;
    const finish = (settle) => (outcome) => {
      settle?.(outcome);
      this.#closing?.reject(this.error);
      this.#closing = null;
      this.#announceEnd(this.#ended, this.writer?.closed);
    };
    if (!abort || abort.isLate) finish(abort?.done.reject)(this.error);
    else this.#sink.abort(abort.reason).then(finish(() => abort.done.resolve()), finish(abort.done.reject));
  }

  #updateFullness() {
    if (!this.isOpen || this.isFull === this.room <= 0) return;
    this.isFull = !this.isFull;
    if (this.writer && this.isFull) this.writer.ready = defer();
    else this.writer?.ready.resolve();
  }

  #advance() {
    if (!this.#hasStarted || this.#inFlight || this.isOver) return;
    if (this.state === 'erroring') return this.#finishFailing();
    if (this.#queue.length === 0) return;
    if (this.#queue.first === END) {
      this.#inFlight = this.#closing;
      this.#sink.close().then(this.#closed, this.#rejected);
    } else {
      this.#inFlight = this.#writes.shift();
      this.#sink.write(this.#queue.first, this.controller).then(this.#written, this.#rejected);
    }
  }

  #written = () => {
    this.#inFlight.resolve();
    this.#inFlight = null;
    this.#queue.shift();
    this.#updateFullness();
    this.#advance();
  };

  #closed = () => {
    this.#closing.resolve();
    this.#abort?.done.resolve();
    this.#closing = this.#inFlight = this.#abort = null;
    this.state = 'closed';
    this.error = undefined;
    this.#announceEnd(this.writer?.closed, this.#ended);
  };

  #rejected = (error) => {
    this.#inFlight.reject(error);
    if (this.#inFlight === this.#closing) {
      this.#abort?.done.reject(error);
      this.#closing = this.#abort = null;
    }
    this.#inFlight = null;
    this.#give(error);
  };
}

/** What a sink is given. */
class Control {
  #aborter;

  /** @param {Writable} stream */
  constructor(stream) {
    this.stream = stream;
  }

  get aborter() { return (this.#aborter ??= new (require('abort').AbortController)()); }
}

class Writer {
  ready = defer();
  closed = defer();

  /** @param {Writable} stream */
  constructor(stream) {
    if (stream.writer) throw badState('WritableStream is locked');
    this.stream = stream;
    stream.writer = this;
    if (stream.state.startsWith('error')) rejectQuietly(this.ready, stream.error);
    else if (!(stream.isOpen && stream.isFull)) this.ready.resolve();
    if (stream.state === 'closed') this.closed.resolve();
    if (stream.state === 'errored') rejectQuietly(this.closed, stream.error);
  }

  get desiredSize() {
    const { state, room } = this.stream;
    return state === 'writable' ? room : state === 'closed' ? 0 : null;
  }

  release() {
    const error = badState('Writer has been released');
    this.ready = rejectQuietly(this.ready, error);
    this.closed = rejectQuietly(this.closed, error);
    this.stream = this.stream.writer = null;
  }
}

module.exports = { Writable, Writer, Control };
