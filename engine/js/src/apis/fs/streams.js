// `fs.createReadStream`: a trip to open, one per chunk and one for the end, and one to close.
'use strict';
const host = require('host');
const { EventEmitter } = require('events');
const { Buffer } = require('buffer');
const { api: fs } = require('fs');

class ReadStream extends EventEmitter {
  #fd;
  #encoding;
  #chunkSize;
  #isFlowing = false;
  #isBusy = true;
  destroyed = false;

  /** @param {string} path @param {string | {encoding?: string, highWaterMark?: number}} [options] */
  constructor(path, options) {
    super();
    this.#encoding = typeof options === 'string' ? options : options?.encoding;
    this.#chunkSize = options?.highWaterMark ?? host.settings.read_stream_chunk_kb * 1024;
    host.nextTick(() => fs.open(path, 'r', (error, fd) => this.#opened(error, fd)));
  }

  #opened(error, fd) {
    if (error) return host.nextTick(() => this.emit('error', error) && this.emit('close'));
    this.#fd = fd;
    this.emit('open', fd);
    this.emit('ready');
    return host.nextTick(() => this.#goOn());
  }

  #goOn() {
    this.#isBusy = this.destroyed || this.#isFlowing;
    if (this.destroyed) fs.close(this.#fd, () => host.nextTick(() => this.emit('close')));
    else if (this.#isFlowing)
      fs.read(this.#fd, Buffer.alloc(this.#chunkSize), (_, size, buffer) => this.#take(buffer.subarray(0, size)));
  }

  /** @param {Buffer} chunk */
  #take(chunk) {
    if (chunk.length && !this.destroyed) this.emit('data', this.#encoding ? chunk.toString(this.#encoding) : chunk);
    host.nextTick(() => {
      if (!chunk.length && !this.destroyed) this.emit('end');
      this.destroyed ||= !chunk.length;
      this.#goOn();
    });
  }

  #nudge() {
    if (!this.#isBusy) host.nextTick(() => this.#goOn());
    this.#isBusy = true;
    return this;
  }

  on(type, listener) {
    super.on(type, listener);
    return type === 'data' ? this.resume() : this;
  }

  resume() {
    this.#isFlowing = true;
    return this.#nudge();
  }

  pause() {
    this.#isFlowing = false;
    return this;
  }

  setEncoding(encoding) {
    this.#encoding = encoding;
    return this;
  }

  destroy() {
    this.destroyed = true;
    return this.#nudge();
  }

  close(callback) {
    if (callback) this.once('close', callback);
    this.destroy();
  }

  async *[Symbol.asyncIterator]() {
    const finished = new AbortController();
    this.once('end', () => finished.abort());
    try {
      for await (const [chunk] of EventEmitter.on(this, 'data', finished)) yield chunk;
    } catch (error) {
      if (!finished.signal.aborted) throw error;
    } finally {
      this.destroy();
    }
  }
}
require('errors').refuseMembers('ReadStream', ReadStream.prototype, 'pipe read unshift');

module.exports = { ReadStream };
