// A readable stream, its reader and the feed of ordinary chunks (Streams, "Readable streams"), as the glue sees them.
'use strict';
const { Promise, nothing, one, defer, rejectQuietly, promiseOf, Line, SizedLine, badState } =
  require('web-streams/basics');

/** @typedef {{chunk: (chunk: any) => void, close: (view?: any) => void, fail: (error: any) => void}} Read */
/** @typedef {{start?: Function, pull?: () => Promise<any>, cancel?: (reason: any) => Promise<any>}} Source */

class Readable {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  error = undefined;
  isDisturbed = false;
  /** @type {?Reader} */
  reader = null;
  /** @type {Feed} */
  feed = null;
  #ended = null;

  /** How many reads wait. */
  get demand() { return this.reader?.reads.length ?? 0; }

  /** Settles as the stream does, whoever holds it: Node's `finished` waits for this. */
  get ended() {
    this.#ended ??= defer();
    this.#settleEnded();
    return this.#ended.promise;
  }

  #settleEnded() {
    if (!this.#ended?.isPending) return;
    if (this.state === 'closed') this.#ended.resolve();
    if (this.state === 'errored') rejectQuietly(this.#ended, this.error);
  }

  /** @param {unknown} reason @returns {Promise<void>} */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.error);
    this.close();
    if (this.reader?.bringsBuffers) for (const read of this.reader.reads.takeAll()) read.close();
    return this.feed.cancel(reason).then(nothing);
  }

  close() {
    this.state = 'closed';
    this.#settleEnded();
    this.reader?.closed.resolve();
    if (this.reader?.bringsBuffers === false) for (const read of this.reader.reads.takeAll()) read.close();
  }

  /** @param {unknown} error */
  fail(error) {
    this.state = 'errored';
    this.error = error;
    this.#settleEnded();
    this.reader?.fail(error);
  }
}

class Reader {
  /** @type {Line} */
  reads = new Line();
  closed = defer();

  /** @param {Readable} stream @param {boolean} [bringsBuffers] whether it is a BYOB reader */
  constructor(stream, bringsBuffers = false) {
    if (stream.reader) throw badState('ReadableStream is locked');
    this.stream = stream;
    this.bringsBuffers = bringsBuffers;
    stream.reader = this;
    if (stream.state === 'closed') this.closed.resolve();
    if (stream.state === 'errored') this.fail(stream.error);
  }

  /** @param {Read} read @param {ArrayBufferView} [view] @param {number} [least] */
  read(read, view, least = 1) {
    const { stream } = this;
    stream.isDisturbed = true;
    if (stream.state === 'errored') read.fail(stream.error);
    else if (view) stream.feed.serveInto(read, view, least);
    else if (stream.state === 'closed') read.close();
    else stream.feed.serve(read);
  }

  /** @param {unknown} error */
  fail(error) {
    this.closed = rejectQuietly(this.closed, error);
    for (const read of this.reads.takeAll()) read.fail(error);
  }

  release() {
    this.stream.feed.readerLeft();
    this.stream = this.stream.reader = null;
    this.fail(badState('Reader released'));
  }
}

/** What both kinds of controller do: ask the source for more, one call at a time. */
class Feed {
  isClosing = false;
  #hasStarted = false;
  #isPulling = false;
  #pullsAgain = false;

  /** @param {Source} source @param {number} mark */
  constructor(source, mark) {
    this.stream = new Readable();
    this.stream.feed = this;
    this.source = source;
    this.mark = mark;
  }

  get isOpen() { return !this.isClosing && this.stream.state === 'readable'; }

  get desiredSize() {
    const { state } = this.stream;
    return state === 'readable' ? this.mark - this.queued : state === 'closed' ? 0 : null;
  }

  get wantsMore() { return this.isOpen && this.#hasStarted && (this.stream.demand > 0 || this.desiredSize > 0); }

  /** @returns {Readable} */
  start() {
    promiseOf(this.source.start?.(this)).then(() => {
      this.#hasStarted = true;
      this.pull();
    }, this.#fail);
    return this.stream;
  }

  pull() {
    if (!this.wantsMore) return;
    this.#pullsAgain = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    (this.source.pull?.(this) ?? Promise.resolve()).then(this.#pulled, this.#fail);
  }

  #fail = (error) => this.fail(error);
  #pulled = () => {
    this.#isPulling = false;
    if (this.#pullsAgain) this.pull();
  };

  /** After a read has taken from the queue. */
  drained() {
    if (this.isClosing && this.isEmpty) this.stream.close();
    else this.pull();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.stream.state !== 'readable') return;
    this.clear();
    this.stream.fail(error);
  }

  /** @param {unknown} reason @returns {Promise<unknown>} */
  cancel(reason) {
    this.clear();
    return this.source.cancel?.(reason) ?? Promise.resolve();
  }

  readerLeft() {}
}

class ChunkFeed extends Feed {
  #queue = new SizedLine();
  #size;

  /** @param {Source} source @param {import('./basics').Strategy} [strategy] */
  constructor(source, { mark, size } = { mark: 1, size: one }) {
    super(source, mark);
    this.#size = size;
  }

  get queued() { return this.#queue.total; }
  get isEmpty() { return this.#queue.length === 0; }
  clear() { this.#queue = new SizedLine(); }
  take() { return this.#queue.shift(); }

  close() {
    if (!this.isOpen) return;
    this.isClosing = true;
    if (this.isEmpty) this.stream.close();
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.stream.demand > 0) this.stream.reader.reads.shift().chunk(chunk);
    else {
      try {
        this.#queue.push(chunk, this.#size(chunk));
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.pull();
  }

  /** @param {Read} read */
  serve(read) {
    if (this.isEmpty) {
      this.stream.reader.reads.push(read);
      return this.pull();
    }
    const chunk = this.take();
    this.drained();
    return read.chunk(chunk);
  }
}

module.exports = { Readable, Reader, Feed, ChunkFeed };
