// zlib's streams. Every step of every chunk is a trip through the pool.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { unmodelled } = require('errors');
const { Transform } = require('stream');
const { inherit } = require('stream/base');
const { finished } = require('stream/finished');
const { Coder } = require('zlib/coder');
const { constants: { Z_NO_FLUSH, Z_FULL_FLUSH, Z_FINISH } } = require('zlib/constants');

/** A stream's `{coder, flush, finishFlush, site, goOn}`. */
const STATE = Symbol('zlib');
/** A flush travels through the stream's queue as an empty chunk. @type {WeakMap<Buffer, number>} */
const flushes = new WeakMap();

/** @param {string} format @param {boolean} compresses @param {object} [options] */
function Zlib(format, compresses, options) {
  const { flush = Z_NO_FLUSH, finishFlush = Z_FINISH, ...rest } = options ?? {};
  this[STATE] = { coder: new Coder(format, compresses, options ?? {}), flush, finishFlush, site: host.site() };
  Transform.call(this, { ...rest, encoding: null, objectMode: false, writableObjectMode: false });
  this.bytesWritten = 0;
}

/** @param {Zlib} stream @param {Buffer | undefined} input @param {number} flush @param {Function} callback */
function takeStep(stream, input, flush, callback) {
  const state = stream[STATE];
  const { ms, used, output, error, hasMore, hasRest } = state.coder.step(input, flush);
  host.usePool(state.site, () => {
    if (error) return void stream.destroy(error);
    if (stream.destroyed) return callback();
    stream.bytesWritten += used;
    const isFull = output.length > 0 && !stream.push(output);
    if (stream.destroyed) return callback();
    const goOn = () => takeStep(stream, undefined, flush, callback);
    if (hasMore) return isFull && host.settings.stream_version >= 20 ? void (state.goOn = goOn) : goOn();
    // What follows the end of the compressed data is ignored.
    if (hasRest) stream.push(null);
    return callback();
  }, 'compute', ms);
}

inherit(Zlib, Transform, {
  _transform(chunk, _, callback) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    takeStep(this, chunk, isLast ? this[STATE].finishFlush : (flushes.get(chunk) ?? this[STATE].flush), callback);
  },
  _flush(callback) { this._transform(Buffer.alloc(0), '', callback); },
  // So `finish` comes before the last trip, and not after it.
  _final(callback) { callback(); },
  _read(size) {
    const { goOn } = this[STATE];
    this[STATE].goOn = undefined;
    goOn?.();
    Transform.prototype._read.call(this, size);
  },
  _destroy(error, callback) {
    this[STATE].coder.close();
    callback(error);
  },
  flush(...values) {
    const [kind, callback] = typeof values[0] === 'function' ? [undefined, values[0]] : values;
    if (this.writableFinished) return callback && host.nextTick(callback);
    if (this.writableEnded) return void (callback && this.once('end', callback));
    const marker = Buffer.alloc(0);
    flushes.set(marker, kind ?? Z_FULL_FLUSH);
    return void this.write(marker, '', callback);
  },
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
  reset() { this[STATE].coder.close(); },
  _processChunk() { unmodelled("a zlib stream's `_processChunk`"); },
  params() { unmodelled("a zlib stream's `params`"); },
});

/** @param {string} name @param {string} format @param {boolean} compresses @returns {Function} */
function defineKind(name, format, compresses) {
  function Kind(options) {
    if (!(this instanceof Kind)) return new Kind(options);
    Zlib.call(this, format, compresses, options);
  }
  inherit(Kind, Zlib, {});
  return Object.defineProperty(Kind, 'name', { value: name });
}

/** Has the trips of a one-shot call go by its callback. @param {Zlib} stream @param {Function} callback */
const labelAs = (stream, callback) => void (stream[STATE].site = host.site(callback));

module.exports = { defineKind, labelAs };
