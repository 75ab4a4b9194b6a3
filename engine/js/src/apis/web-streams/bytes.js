// The feed of a byte stream (Streams, "ReadableByteStreamController").
'use strict';
const { Line, badState, badValue } = require('web-streams/basics');
const { Feed } = require('web-streams/readable');

/** A buffer that a read waits to have filled: the standard's "pull-into descriptor". */
class Vessel {
  filled = 0;
  /** Whether the reader that brought it has let go of the stream. */
  isOrphan = false;

  /** @param {ArrayBufferView} view @param {number} least elements */
  constructor(view, least) {
    this.View = view instanceof DataView ? DataView : globalThis[view[Symbol.toStringTag]];
    this.unit = this.View.BYTES_PER_ELEMENT ?? 1;
    this.offset = view.byteOffset;
    this.length = view.byteLength;
    this.least = least * this.unit;
    this.buffer = view.buffer.transfer();
  }

  get rest() { return new Uint8Array(this.buffer, this.offset + this.filled, this.length - this.filled); }
  toView() { return new this.View(this.buffer.transfer(), this.offset, this.filled / this.unit); }
  copyOfLast(count) { return new Uint8Array(this.buffer, this.offset + this.filled - count, count).slice(); }
}

class ByteFeed extends Feed {
  queued = 0;
  /** Each is `{bytes}`, which shrinks as it is read. */
  #queue = new Line();
  #vessels = new Line();
  #request = null;
  #allocates;

  /** @param {import('./readable').Source} source @param {number} [mark] @param {number} [allocates] */
  constructor(source, mark = 0, allocates = undefined) {
    super(source, mark);
    this.#allocates = allocates;
  }

  get isEmpty() { return this.queued === 0; }

  /** What the source may write into. @returns {?ByteRequest} */
  get request() {
    return (this.#request ??= this.#vessels.length ? new ByteRequest(this, this.#vessels.first.rest) : null);
  }

  #withdrawRequest() {
    if (this.#request) this.#request = this.#request.feed = this.#request.view = null;
  }

  clear() {
    this.#withdrawRequest();
    this.#vessels.takeAll();
    this.#queue.takeAll();
    this.queued = 0;
  }

  readerLeft() {
    const [first] = this.#vessels.takeAll();
    if (first) this.#vessels.push(Object.assign(first, { isOrphan: true }));
  }

  close() {
    if (!this.isOpen) return;
    this.isClosing = !this.isEmpty;
    if (this.isClosing) return;
    const { first } = this.#vessels;
    if (first && first.filled % first.unit) {
      const error = badState('Partial read');
      this.fail(error);
      throw error;
    }
    this.stream.close();
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    const { byteOffset, byteLength } = chunk;
    const bytes = new Uint8Array(chunk.buffer.transfer(), byteOffset, byteLength);
    const { first } = this.#vessels;
    if (first) {
      if (first.buffer.detached) throw badState('Destination ArrayBuffer is detached');
      this.#withdrawRequest();
      first.buffer = first.buffer.transfer();
      if (first.isOrphan) this.#keepOrphan();
    }
    const { reader } = this.stream;
    if (reader?.bringsBuffers === false) {
      while (reader.reads.length && !this.isEmpty) this.serve(reader.reads.shift());
    }
    if (reader?.bringsBuffers === false && reader.reads.length) {
      if (this.#vessels.length) this.#vessels.shift();
      reader.reads.shift().chunk(bytes);
    } else {
      this.#keep(bytes);
      if (reader?.bringsBuffers) this.#handOver(this.#fillVessels());
    }
    this.pull();
  }

  /** @param {Uint8Array} bytes */
  #keep(bytes) {
    if (bytes.length) this.#queue.push({ bytes });
    this.queued += bytes.length;
  }

  #keepOrphan() {
    const orphan = this.#vessels.shift();
    this.#keep(orphan.copyOfLast(orphan.filled));
  }

  /** Copies from the queue. @param {Vessel} vessel @returns {boolean} whether it has enough */
  #fill(vessel) {
    const most = Math.min(vessel.filled + this.queued, vessel.length);
    const whole = most - (most % vessel.unit);
    const goal = whole >= vessel.least ? whole : most;
    while (vessel.filled < goal) {
      const head = this.#queue.first;
      const count = Math.min(goal - vessel.filled, head.bytes.length);
      vessel.rest.set(head.bytes.subarray(0, count));
      if (count === head.bytes.length) this.#queue.shift();
      else head.bytes = head.bytes.subarray(count);
      vessel.filled += count;
      this.queued -= count;
    }
    return whole >= vessel.least;
  }

  /** @returns {Vessel[]} those that now have enough */
  #fillVessels() {
    const full = [];
    while (this.#vessels.length && !this.isEmpty) if (this.#fill(this.#vessels.first)) full.push(this.#vessels.shift());
    return full;
  }

  /** @param {Vessel[]} vessels */
  #handOver(vessels) {
    for (const vessel of vessels) {
      this.stream.reader.reads.shift()[this.stream.state === 'closed' ? 'close' : 'chunk'](vessel.toView());
    }
  }

  /** @param {import('./readable').Read} read */
  serve(read) {
    if (this.isEmpty) {
      if (this.#allocates) this.#vessels.push(new Vessel(new Uint8Array(this.#allocates), 1));
      this.stream.reader.reads.push(read);
      return this.pull();
    }
    const { bytes } = this.#queue.shift();
    this.queued -= bytes.length;
    this.drained();
    return read.chunk(bytes);
  }

  /** @param {import('./readable').Read} read @param {ArrayBufferView} view @param {number} least */
  serveInto(read, view, least) {
    const vessel = new Vessel(view, least);
    const isFirst = this.#vessels.length === 0;
    if (isFirst && this.stream.state === 'closed') return read.close(vessel.toView());
    if (isFirst && !this.isEmpty) {
      if (this.#fill(vessel)) {
        this.drained();
        return read.chunk(vessel.toView());
      }
      if (this.isClosing) {
        this.fail(badState('ReadableStream closed'));
        return read.fail(this.stream.error);
      }
    }
    this.#vessels.push(vessel);
    this.stream.reader.reads.push(read);
    return isFirst ? this.pull() : undefined;
  }

  /** The source has written `count` bytes, perhaps into another view of the same memory. */
  respond(count, view = undefined) {
    const vessel = this.#vessels.first;
    const isClosed = this.stream.state === 'closed';
    if (isClosed !== (count === 0)) {
      throw view
        ? badState(`View is ${isClosed ? 'not ' : ''}zero-length`)
        : badValue(TypeError, 'bytesWritten', count);
    }
    const isElsewhere =
      view && (view.byteOffset !== vessel.offset + vessel.filled || view.buffer.byteLength !== this.#request.room);
    if (isElsewhere || vessel.filled + count > vessel.length) {
      throw badValue(RangeError, view ? 'view' : 'bytesWritten', view ?? count);
    }
    vessel.buffer = (view ?? vessel).buffer.transfer();
    this.#withdrawRequest();
    vessel.filled += count;
    if (isClosed) {
      if (vessel.isOrphan) this.#vessels.shift();
      if (this.stream.reader?.bringsBuffers) this.#handOver(this.#vessels.takeAll());
    } else if (vessel.isOrphan) {
      this.#keepOrphan();
      this.#handOver(this.#fillVessels());
    } else if (vessel.filled >= vessel.least) {
      const odd = vessel.filled % vessel.unit;
      this.#keep(this.#vessels.shift().copyOfLast(odd));
      vessel.filled -= odd;
      this.#handOver([vessel, ...this.#fillVessels()]);
    }
    this.pull();
  }
}

class ByteRequest {
  /** @param {ByteFeed} feed @param {Uint8Array} view */
  constructor(feed, view) {
    Object.assign(this, { feed, view, room: view.buffer.byteLength });
  }
}

module.exports = { ByteFeed, ByteRequest };
