// `Readable`: the public face of a `Source`.
'use strict';
const { Stream, inherit } = require('stream/base');
const faults = require('stream/faults');
const { Pipe, unpipe } = require('stream/pipe');
const { SHARED, setUp, destroy, dispose, fail } = require('stream/side');
const { Source } = require('stream/source');

/** @param {object} [options] */
function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  Stream.call(this, options);
  // Older packages call this on a duplex of their own, before or after `Writable`.
  this._readableState = new Source(this, options, this._writableState !== undefined);
  setUp(this, options, ['read']);
}

function on(type, listener) {
  Stream.prototype.on.call(this, type, listener);
  const source = this._readableState;
  if (type === 'readable') source.listenForReadable();
  if (type === 'data') {
    source.dataListening = true;
    source.readableListening ||= this.listenerCount('readable') > 0;
    if (source.flowing !== false) this.resume();
  }
  return this;
}

function removeListener(type, listener) {
  Stream.prototype.removeListener.call(this, type, listener);
  if (type === 'readable') this._readableState.reviewListenersSoon();
  if (type === 'data' && this.listenerCount('data') === 0) this._readableState.dataListening = false;
  return this;
}

inherit(Readable, Stream, {
  ...SHARED,
  on,
  addListener: on,
  removeListener,
  off: removeListener,
  removeAllListeners(...types) {
    Stream.prototype.removeAllListeners.apply(this, types);
    if (types[0] === 'readable' || types[0] === undefined) this._readableState.reviewListenersSoon();
    return this;
  },
  _read() { throw faults.notImplemented('_read'); },
  read(size) { return this._readableState.read(size); },
  push(chunk, encoding) { return this._readableState.accept(chunk, encoding, false); },
  unshift(chunk, encoding) { return this._readableState.accept(chunk, encoding, true); },
  isPaused() { return this._readableState.paused === true || this._readableState.flowing === false; },
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },
  resume() {
    this._readableState.resume();
    return this;
  },
  pause() {
    this._readableState.pause();
    return this;
  },
  pipe(target, options) { return new Pipe(this, target, options).to; },
  unpipe(target) {
    unpipe(this, target);
    return this;
  },
  destroy(error, callback) {
    destroy(this, error, callback);
    return this;
  },

  /** Reads from a stream of the kind that only emits `data`. */
  wrap(old) {
    let isPaused = false;
    old.on('data', (chunk) => {
      if (this.push(chunk) || !old.pause) return;
      isPaused = true;
      old.pause();
    });
    old.on('end', () => void this.push(null));
    old.on('error', (error) => fail(this, error));
    for (const type of ['close', 'destroy']) old.on(type, () => void this.destroy());
    this._read = () => {
      if (!isPaused || !old.resume) return;
      isPaused = false;
      old.resume();
    };
    for (const [name, member] of Object.entries(old)) {
      if (typeof member === 'function' && this[name] === undefined) this[name] = member.bind(old);
    }
    return this;
  },

  [Symbol.asyncDispose]() { return dispose(this, this.readableEnded); },

  get readable() {
    const source = this._readableState;
    return (
      Boolean(source) && source.readable !== false && !(source.destroyed || source.errorEmitted || source.endEmitted)
    );
  },
  set readable(value) { if (this._readableState) this._readableState.readable = Boolean(value); },
  get readableAborted() {
    const { readable, destroyed, errored, endEmitted } = this._readableState;
    return readable !== false && Boolean(destroyed || errored) && !endEmitted;
  },
  get readableFlowing() { return this._readableState.flowing; },
  set readableFlowing(value) { if (this._readableState) this._readableState.flowing = value; },
  get destroyed() { return this._readableState?.destroyed ?? false; },
  set destroyed(value) { if (this._readableState) this._readableState.destroyed = value; },
  get readableBuffer() { return this._readableState?.buffer; },
  get readableDidRead() { return this._readableState.dataEmitted; },
  get readableEncoding() { return this._readableState?.encoding ?? null; },
  get readableEnded() { return this._readableState?.endEmitted ?? false; },
  get readableHighWaterMark() { return this._readableState.highWaterMark; },
  get readableLength() { return this._readableState.length; },
  get readableObjectMode() { return this._readableState?.objectMode ?? false; },
  get errored() { return this._readableState?.errored ?? null; },
  get closed() { return this._readableState?.closed ?? false; },
});

module.exports = { Readable };
