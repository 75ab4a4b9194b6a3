// The reading side of a stream: its buffer, when it asks `_read` for more, and when it tells its listeners.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { Queue } = require('events/queue');
const faults = require('stream/faults');
const { VERSION, Side, asBuffer, callOwn, fail } = require('stream/side');

const LARGEST_MARK = 2 ** 30;

class Source extends Side {
  #chunks = new Queue();
  pipes = [];
  /** The targets of `pipe` that are full: one, or a set once there have been several pipes. */
  awaitDrainWriters = null;
  /** `null` until somebody has chosen between flowing and paused. */
  flowing = null;
  /** Whether `pause` was called, and no `resume` since. */
  paused = null;
  /** `push(null)` has come. */
  ended = false;
  endEmitted = false;
  /** `_read` has been called, and has not pushed yet. */
  reading = false;
  readingMore = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  /** It stays set after `removeAllListeners`, so that chunks go on being dropped. */
  dataListening = false;
  resumeScheduled = false;
  dataEmitted = false;
  decoder = null;
  encoding = null;

  constructor(stream, options, isDuplex) {
    super(stream, options, isDuplex && 'readable');
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get buffer() { return this.#chunks.toArray(); }

  /** `_construct` is done. */
  start() {
    if (this.needReadable) this.fillSoon();
  }

  revive() {
    super.revive();
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** @param {string} encoding */
  decodeAs(encoding) {
    this.decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.#chunks.takeAll().map((chunk) => this.decoder.write(chunk)).join('');
    if (text) this.#chunks.push(text);
    this.length = text.length;
  }

  get #wantsMore() { return !this.ended && (this.length < this.highWaterMark || this.length === 0); }

  /** `push`, or at the front `unshift`. @returns {boolean} whether there is room for more */
  accept(given, givenEncoding, atFront) {
    if (given === null) {
      this.reading = false;
      this.#end();
      return false;
    }
    let chunk = given;
    const encoding = givenEncoding || this.defaultEncoding;
    if (!this.objectMode) {
      if (ArrayBuffer.isView(chunk)) chunk = asBuffer(chunk);
      else if (typeof chunk !== 'string' && chunk !== undefined) return this.#reject(faults.badChunk(chunk));
      else if (chunk && encoding !== this.encoding) chunk = Buffer.from(chunk, encoding);
      if (atFront && this.encoding && typeof given === 'string') chunk = chunk.toString(this.encoding);
      if (!chunk?.length) return atFront ? this.#wantsMore : this.#acceptNothing();
    }
    if (atFront && this.endEmitted) return this.#reject(faults.unshiftAfterEnd());
    if (!atFront && this.ended) return this.#reject(faults.pushAfterEnd());
    if (this.destroyed || this.errored) return false;
    if (!atFront) this.reading = false;
    if (!atFront && this.decoder && !(this.objectMode && givenEncoding)) {
      chunk = this.decoder.write(chunk);
      if (!this.objectMode && !chunk) return this.#acceptNothing();
    }
    this.#deliver(chunk, atFront);
    return this.#wantsMore;
  }

  #reject(error) {
    fail(this.stream, error);
    return VERSION < 20 && this.#wantsMore;
  }

  #acceptNothing() {
    this.reading = false;
    this.fillSoon();
    return this.#wantsMore;
  }

  /** A chunk skips the buffer if the stream flows, nothing is ahead of it, and `_read` has returned. */
  #deliver(chunk, atFront) {
    const isHeard = VERSION >= 20 ? this.dataListening : this.stream.listenerCount('data') > 0;
    if (this.flowing && this.length === 0 && !this.sync && isHeard) {
      this.#forgetFullTargets();
      this.#emitData(chunk);
    } else {
      this.#keep(chunk, atFront);
      if (this.needReadable) this.announceSoon();
    }
    this.fillSoon();
  }

  #keep(chunk, atFront) {
    this.length += this.objectMode ? 1 : chunk.length;
    if (atFront) this.#chunks.unshift(chunk);
    else this.#chunks.push(chunk);
  }

  #emitData(chunk) {
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #forgetFullTargets() {
    if (this.awaitDrainWriters instanceof Set) this.awaitDrainWriters.clear();
    else this.awaitDrainWriters = null;
  }

  #end() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) this.#keep(rest, false);
    this.ended = true;
    if (this.sync) return this.announceSoon();
    this.needReadable = false;
    this.emittedReadable = true;
    this.announce();
  }

  /** `read`. @param {number} [asked] */
  read(asked) {
    const size = asked === undefined ? NaN : Number.isInteger(asked) ? asked : Number.parseInt(asked, 10);
    if (size > this.highWaterMark) this.#raiseMark(size);
    if (size !== 0) this.emittedReadable = false;
    const isFull = this.length >= Math.max(this.highWaterMark, 1);
    if (size === 0 && this.needReadable && (isFull || this.ended)) {
      if (this.ended && this.length === 0) this.#endSoon();
      else this.announceSoon();
      return null;
    }
    let amount = this.#available(size);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (runsLow && this.constructed && !(this.ended || this.reading || this.destroyed || this.errored)) {
      this.#ask();
      if (!this.reading) amount = this.#available(size);
    }
    const chunk = amount > 0 ? this.#take(amount) : null;
    if (chunk === null) {
      amount = 0;
      if (VERSION >= 20) this.needReadable ||= this.length <= this.highWaterMark;
      else this.needReadable = this.length <= this.highWaterMark;
    } else {
      this.length -= amount;
      this.#forgetFullTargets();
    }
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && size !== amount) this.#endSoon();
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  /** To the next power of two, so that a read of `size` can ever be met. @param {number} size */
  #raiseMark(size) {
    if (size > LARGEST_MARK) throw require('util/checks').outOfRange('size', '<= 1GiB', size);
    this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
  }

  /** How much a read of `size` gets now; NaN asks for whatever there is. @param {number} size */
  #available(size) {
    if (size <= 0 || (this.ended && this.length === 0)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing && this.length ? this.#chunks.first.length : this.length;
    return size <= this.length ? size : this.ended ? this.length : 0;
  }

  #ask() {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      callOwn(this.stream, '_read', this.highWaterMark);
    } catch (error) {
      fail(this.stream, error);
    }
    this.sync = false;
  }

  /** @param {number} amount */
  #take(amount) {
    if (this.length === 0) return null;
    if (this.objectMode) return this.#chunks.shift();
    const parts = [];
    for (let left = amount; left > 0; left -= parts.at(-1).length) {
      const { first } = this.#chunks;
      parts.push(first.length > left ? first.slice(0, left) : this.#chunks.shift());
      if (first.length > left) this.#chunks.first = first.slice(left);
    }
    if (this.decoder) return parts.join('');
    return parts.length === 1 ? parts[0] : Buffer.concat(parts, amount);
  }

  announceSoon() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    host.nextTick(emitReadable, this);
  }

  announce() {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      this.stream.emit('readable');
      this.emittedReadable = false;
    }
    const isHungry = !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.needReadable = isHungry || (VERSION >= 20 && this.needReadable);
    this.flow();
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  /** Reads ahead in a tick, up to the high-water mark. */
  fillSoon() {
    if (this.readingMore || !this.constructed || (VERSION >= 22 && this.reading)) return;
    this.readingMore = true;
    host.nextTick(readAhead, this);
  }

  #endSoon() {
    if (this.endEmitted) return;
    this.ended = true;
    host.nextTick(emitEnd, this);
  }

  /** The first listener for `readable` stops the flow. */
  listenForReadable() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length > 0) this.announceSoon();
    else if (!this.reading) host.nextTick(startReading, this);
  }

  /** In a tick, so that a `once('readable')` that listens again at once changes nothing. */
  reviewListenersSoon() {
    host.nextTick(reviewListeners, this);
  }

  resume() {
    if (this.destroyed && VERSION >= 24) return;
    if (!this.flowing) {
      this.flowing = !this.readableListening;
      if (!this.resumeScheduled) host.nextTick(resumeStream, this);
      this.resumeScheduled = true;
    }
    this.paused = false;
  }

  pause() {
    if (this.destroyed && VERSION >= 24) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit('pause');
    }
    this.paused = true;
  }
}

// The ticks. Their names are what a trace shows.

/** @param {Source} source */
const emitReadable = (source) => source.announce();
/** @param {Source} source */
const startReading = (source) => source.stream.read(0);

/** @param {Source} source */
function readAhead(source) {
  const hasRoom = () => source.length < source.highWaterMark || (source.flowing && source.length === 0);
  for (let before; before !== source.length && !source.ended && !source.reading && hasRoom(); ) {
    before = source.length;
    source.stream.read(0);
  }
  source.readingMore = false;
}

/** @param {Source} source */
function resumeStream(source) {
  const { stream } = source;
  if (!source.reading) stream.read(0);
  source.resumeScheduled = false;
  stream.emit('resume');
  source.flow();
  if (source.flowing && !source.reading) stream.read(0);
}

/** @param {Source} source */
function reviewListeners(source) {
  const { stream } = source;
  source.readableListening = stream.listenerCount('readable') > 0;
  if (source.resumeScheduled && source.paused === false) source.flowing = true;
  else if (VERSION >= 20 ? source.dataListening : stream.listenerCount('data') > 0) stream.resume();
  else if (!source.readableListening) source.flowing = null;
}

/** An `unshift` since the tick was asked for puts the end off. @param {Source} source */
function emitEnd(source) {
  const { stream } = source;
  if (source.errored || source.closeEmitted || source.endEmitted || source.length > 0) return;
  source.endEmitted = true;
  stream.emit('end');
  const sink = stream._writableState;
  if (stream.writable && stream.allowHalfOpen === false) host.nextTick(endOtherHalf, stream);
  else if (source.autoDestroy && (!sink || (sink.autoDestroy && (sink.finished || sink.writable === false))))
    stream.destroy();
}

function endOtherHalf(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

module.exports = { Source };
