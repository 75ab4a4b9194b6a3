// The writing side of a stream: one `_write` at a time, a queue behind it, `drain`, and the way to `finish`.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { Queue } = require('events/queue');
const faults = require('stream/faults');
const { VERSION, Side, asBuffer, callOwn, fail, recordError } = require('stream/side');

/** @typedef {{chunk: any, encoding: string, callback: Function}} Write */
const ignore = () => {};

class Sink extends Side {
  /** @type {Queue<Write>} */
  #waiting = new Queue();
  /** The write that `_write` has now. @type {{size: number, callback: Function} | null} */
  #current = null;
  /** Writes that were done at once and have the same callback share a tick. */
  #batch = null;
  #isFlushing = false;
  #endCallbacks = [];
  /** Callbacks that must run before `finish`. */
  pendingcb = 0;
  corked = 0;
  writing = false;
  needDrain = false;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;

  constructor(stream, options, isDuplex) {
    super(stream, options, isDuplex && 'writable');
    this.decodeStrings = options?.decodeStrings !== false;
  }

  get bufferedRequestCount() { return this.#waiting.length; }
  get buffered() { return this.getBuffer(); }
  getBuffer() { return this.#waiting.toArray(); }

  /** `_construct` is done. */
  start() {
    if (!this.writing) this.#flush();
    this.#finishIfDone(false);
  }

  revive() {
    super.revive();
    this.finalCalled = this.prefinished = false;
    this.ended = this.ending = this.finished = this.writable === false;
  }

  #sizeOf(chunk) { return this.objectMode ? 1 : chunk.length; }

  /** @returns {boolean | Error} whether there is room for more, or why the chunk was turned down */
  write(given, givenEncoding, callback = ignore) {
    if (given === null) throw faults.nullChunk();
    const write = this.#prepare(given, givenEncoding, callback);
    const error = this.ending ? faults.writeAfterEnd() : this.destroyed && faults.destroyed('write');
    if (error) {
      host.nextTick(callback, error);
      fail(this.stream, error, true);
      return error;
    }
    this.pendingcb += 1;
    this.length += this.#sizeOf(write.chunk);
    // In Node 18 a chunk counts against the mark even if `_write` is done with it at once.
    const hadRoom = VERSION < 20 && this.#checkRoom();
    if (this.writing || this.corked || this.errored || !this.constructed) this.#waiting.push(write);
    else this.#hand(this.#sizeOf(write.chunk), callback, '_write', write.chunk, write.encoding);
    return (VERSION < 20 ? hadRoom : this.#checkRoom()) && !this.errored && !this.destroyed;
  }

  #checkRoom() {
    const hasRoom = this.length < this.highWaterMark || (VERSION >= 20 && this.length === 0);
    if (!hasRoom) this.needDrain = true;
    return hasRoom;
  }

  /** @returns {Write} */
  #prepare(chunk, given, callback) {
    if (this.objectMode) return { chunk, encoding: VERSION >= 22 ? given : given || this.defaultEncoding, callback };
    const encoding = given || this.defaultEncoding;
    if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw faults.unknownEncoding(encoding);
    if (ArrayBuffer.isView(chunk)) return { chunk: asBuffer(chunk), encoding: 'buffer', callback };
    if (typeof chunk !== 'string') throw faults.badChunk(chunk);
    if (!this.decodeStrings) return { chunk, encoding, callback };
    return { chunk: Buffer.from(chunk, encoding), encoding: 'buffer', callback };
  }

  /** Gives `values` to the stream's own `_write` or `_writev`. */
  #hand(size, callback, method, ...values) {
    this.#current = { size, callback };
    this.writing = this.sync = true;
    callOwn(this.stream, method, ...values, this.onwrite);
    this.sync = false;
  }

  onwrite = (error) => {
    if (!this.#current) return fail(this.stream, faults.calledTwice());
    const [{ size, callback }, isAtOnce] = [this.#current, this.sync];
    this.#current = null;
    this.writing = false;
    this.length -= size;
    if (error) {
      recordError(this.stream, error);
      const failWrite = () => this.#failWrite(callback, error);
      return isAtOnce ? host.nextTick(failWrite) : failWrite();
    }
    this.#flush();
    return isAtOnce ? this.#afterWriteSoon(callback) : this.#afterWrite(callback, 1);
  };

  #failWrite(callback, error) {
    this.pendingcb -= 1;
    callback(error);
    this.abandon();
    fail(this.stream, error);
  }

  /** From Node 20 on, a write of bytes that nobody waits for takes no tick. */
  #afterWriteSoon(callback) {
    if (this.#batch?.callback === callback) return void (this.#batch.count += 1);
    const isAwaited = callback !== ignore || this.destroyed || (this.needDrain && this.length === 0);
    if (!isAwaited && (!this.objectMode || this.#batch) && VERSION >= 20) {
      this.pendingcb -= 1;
      return this.#finishIfDone(true);
    }
    const batch = (this.#batch = { callback, count: 1 });
    const afterWrite = () => {
      this.#batch = null;
      this.#afterWrite(callback, batch.count);
    };
    return host.nextTick(afterWrite);
  }

  #afterWrite(callback, count) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let nth = 0; nth < count; nth++) {
      this.pendingcb -= 1;
      if (VERSION >= 20) callback(null);
      else callback();
    }
    if (this.destroyed) this.abandon();
    this.#finishIfDone(VERSION >= 20);
  }

  uncork() {
    if (!this.corked) return;
    this.corked -= 1;
    if (!this.writing) this.#flush();
  }

  /** Hands on what waits: all at once if the stream has `_writev`. */
  #flush() {
    if (this.corked || this.#isFlushing || this.destroyed || !this.constructed || !this.#waiting.length) return;
    this.#isFlushing = true;
    if (this.#waiting.length > 1 && this.stream._writev) {
      const writes = this.#waiting.takeAll();
      const callbacks = writes.map(({ callback }) => callback).filter((callback) => callback !== ignore);
      const callAll = callbacks.length ? (error) => callbacks.forEach((callback) => callback(error)) : ignore;
      this.pendingcb -= writes.length - 1;
      writes.allBuffers = writes.every(({ encoding }) => encoding === 'buffer');
      this.#hand(this.length, callAll, '_writev', writes);
    } else {
      do {
        const { chunk, encoding, callback } = this.#waiting.shift();
        if (this.destroyed) this.#turnDown(chunk, callback);
        else this.#hand(this.#sizeOf(chunk), callback, '_write', chunk, encoding);
      } while (this.#waiting.length && !this.writing);
    }
    this.#isFlushing = false;
  }

  /** The stream was destroyed by the write before this one. */
  #turnDown(chunk, callback) {
    this.#current = { size: this.#sizeOf(chunk), callback };
    this.sync = true;
    this.onwrite(faults.destroyed('write'));
    this.sync = false;
  }

  get hasWaiters() { return this.#waiting.length > 0 || this.#endCallbacks.length > 0; }

  /** Tells all who wait that their turn will not come. */
  abandon() {
    if (this.writing) return;
    for (const { chunk, callback } of this.#waiting.takeAll()) {
      this.length -= this.#sizeOf(chunk);
      callback(this.errored ?? faults.destroyed('write'));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(this.errored ?? faults.destroyed('end'));
  }

  /** @param {Error | undefined} refusal why the last chunk was turned down @param {Function} [callback] */
  end(refusal, callback) {
    if (this.corked) {
      this.corked = 1;
      this.stream.uncork();
    }
    let error = refusal;
    if (!error && !this.ending && !this.errored) {
      this.ending = true;
      this.#finishIfDone(true);
      this.ended = true;
    } else if (this.finished) error ??= faults.finished('end');
    else if (this.destroyed) error ??= faults.destroyed('end');
    if (typeof callback !== 'function') return;
    if (VERSION >= 20) error ??= this.errored;
    if (error || this.finished) host.nextTick(callback, error ?? null);
    else this.#endCallbacks.push(callback);
  }

  get #isDone() {
    const isBroken = this.destroyed || this.errored || this.errorEmitted || this.closeEmitted;
    const isBusy = this.writing || this.#isFlushing || this.length > 0 || this.#waiting.length > 0 || !this.constructed;
    return this.ending && !this.finished && !isBroken && !isBusy;
  }

  /** @param {boolean} inTick */
  #finishIfDone(inTick) {
    if (!this.#isDone) return;
    if (!this.prefinished && !this.finalCalled) this.#runFinal();
    if (this.pendingcb > 0 || !(inTick || this.#isDone)) return;
    this.pendingcb += 1;
    const emitFinish = () => (this.#isDone ? this.#finish() : (this.pendingcb -= 1));
    if (inTick) host.nextTick(emitFinish);
    else this.#finish();
  }

  #runFinal() {
    const { stream } = this;
    const prefinish = () => {
      this.prefinished = true;
      stream.emit('prefinish');
    };
    if (typeof stream._final !== 'function') return prefinish();
    let hasAnswered = false;
    const emitFinish = () => this.#finish();
    const done = (error) => {
      if (hasAnswered) return fail(stream, error ?? faults.calledTwice());
      hasAnswered = true;
      this.pendingcb -= 1;
      if (error) {
        for (const callback of this.#endCallbacks.splice(0)) callback(error);
        return fail(stream, error, this.sync);
      }
      if (!this.#isDone) return undefined;
      prefinish();
      this.pendingcb += 1;
      return host.nextTick(emitFinish);
    };
    this.finalCalled = this.sync = true;
    this.pendingcb += 1;
    try {
      callOwn(stream, '_final', done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  #finish() {
    const { stream } = this;
    this.pendingcb -= 1;
    this.finished = true;
    for (const callback of this.#endCallbacks.splice(0)) {
      if (VERSION >= 20) callback(null);
      else callback();
    }
    stream.emit('finish');
    const source = stream._readableState;
    if (this.autoDestroy && (!source || (source.autoDestroy && (source.endEmitted || source.readable === false))))
      stream.destroy();
  }
}

module.exports = { Sink };
