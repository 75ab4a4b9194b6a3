// Streams with both sides: `Duplex`, `Transform`, `PassThrough` and `duplexPair`.
'use strict';
const host = require('host');
const { Stream, inherit } = require('stream/base');
const faults = require('stream/faults');
const { Readable } = require('stream/readable');
const { VERSION, callOwn, setUp } = require('stream/side');
const { Sink } = require('stream/sink');
const { Source } = require('stream/source');
const { WRITING } = require('stream/writable');

/** @param {object} [options] */
function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  Stream.call(this, options);
  const source = (this._readableState = new Source(this, options, true));
  const sink = (this._writableState = new Sink(this, options, true));
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(source, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) Object.assign(sink, { writable: false, ending: true, ended: true, finished: true });
  setUp(this, options, ['read', 'write', 'writev', 'final']);
}

inherit(Duplex, Readable, WRITING);
inherit(Duplex, Readable, {
  get destroyed() { return Boolean(this._readableState?.destroyed && this._writableState?.destroyed); },
  set destroyed(value) {
    if (this._readableState && this._writableState)
      this._readableState.destroyed = this._writableState.destroyed = value;
  },
});

/** The callback of a write that waits until somebody reads. */
const HELD_BACK = Symbol('heldBack');

/** @param {object} [options] */
function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  // With no room to read from, the one chunk in transit is on the writing side.
  const hasNoRoom = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
  const marks = {
    highWaterMark: null,
    readableHighWaterMark: 0,
    writableHighWaterMark: options?.writableHighWaterMark || 0,
  };
  Duplex.call(this, hasNoRoom ? { ...options, ...marks } : options);
  this._readableState.sync = false;
  this[HELD_BACK] = null;
  for (const method of ['transform', 'flush']) {
    if (typeof options?.[method] === 'function') this[`_${method}`] = options[method];
  }
  this.on('prefinish', flushAfterOwnFinal);
}

function flushAfterOwnFinal() {
  if (this._final !== flush) flush.call(this);
}

/** @param {Function} [callback] */
function flush(callback) {
  const done = (error, chunk) => {
    if (error) return callback ? callback(error) : void this.destroy(error);
    if (chunk != null) this.push(chunk);
    this.push(null);
    return callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) callOwn(this, '_flush', done);
  else done();
}

inherit(Transform, Duplex, {
  _final: flush,
  _transform() { throw faults.notImplemented('_transform'); },
  _write(chunk, encoding, callback) {
    const source = this._readableState;
    const before = source.length;
    callOwn(this, '_transform', chunk, encoding, (error, result) => {
      if (error) return callback(error);
      if (result != null) this.push(result);
      if (source.ended && VERSION >= 20) return host.nextTick(callback);
      const mayGoOn = this._writableState.ended || source.length === before || source.length < source.highWaterMark;
      return mayGoOn ? callback() : void (this[HELD_BACK] = callback);
    });
  },
  _read() {
    const callback = this[HELD_BACK];
    this[HELD_BACK] = null;
    callback?.();
  },
});

/** @param {object} [options] */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}
inherit(PassThrough, Transform, { _transform(chunk, _, callback) { callback(null, chunk); } });

/** Two streams, each of which reads what the other writes. @param {object} [options] @returns {[Duplex, Duplex]} */
function duplexPair(options) {
  const pair = [new Duplex(options), new Duplex(options)];
  pair.forEach((own, at) => {
    const other = pair[1 - at];
    own._read = Transform.prototype._read;
    own._write = (chunk, _, callback) => {
      if (chunk.length === 0) return host.nextTick(callback);
      other.push(chunk);
      return void (other[HELD_BACK] = callback);
    };
    own._final = (callback) => void other.on('end', callback).push(null);
  });
  return pair;
}

module.exports = { Duplex, Transform, PassThrough, duplexPair };
