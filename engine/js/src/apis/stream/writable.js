// `Writable`: the public face of a `Sink`.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { Stream, inherit } = require('stream/base');
const faults = require('stream/faults');
const { VERSION, SHARED, setUp, destroy, dispose, fail } = require('stream/side');
const { Sink } = require('stream/sink');

/** @param {object} [options] */
function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  Stream.call(this, options);
  this._writableState = new Sink(this, options, this._readableState !== undefined);
  setUp(this, options, ['write', 'writev', 'final']);
}

// A duplex inherits only from `Readable`, and yet is a `Writable`.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    const isHeir = Function.prototype[Symbol.hasInstance].call(this, object);
    return isHeir || (this === Writable && object?._writableState instanceof Sink);
  },
});

/** @param {Sink} sink */
const abandonWrites = (sink) => sink.abandon();

/** What a duplex has too. */
const WRITING = {
  _writev: null,
  _write(chunk, encoding, callback) {
    if (!this._writev) throw faults.notImplemented('_write');
    this._writev([{ chunk, encoding }], callback);
  },
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this._writableState.write(chunk, undefined, encoding) === true;
    return this._writableState.write(chunk, encoding, typeof callback === 'function' ? callback : undefined) === true;
  },
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') return WRITING.end.call(this, null, null, chunk);
    if (typeof encoding === 'function') return WRITING.end.call(this, chunk, null, encoding);
    const result = chunk == null || this._writableState.write(chunk, encoding);
    this._writableState.end(result instanceof Error ? result : undefined, callback);
    return this;
  },
  cork() { this._writableState.corked += 1; },
  uncork() { this._writableState.uncork(); },
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    if (!Buffer.isEncoding(name)) throw faults.unknownEncoding(name);
    this._writableState.defaultEncoding = name;
    return this;
  },
  destroy(error, callback) {
    const sink = this._writableState;
    const isDuplexOf18 = this._readableState && VERSION < 20;
    if (!sink.destroyed && sink.hasWaiters && !isDuplexOf18) host.nextTick(abandonWrites, sink);
    destroy(this, error, callback);
    return this;
  },

  get writable() {
    const sink = this._writableState;
    return Boolean(sink) && sink.writable !== false && !(sink.destroyed || sink.errored || sink.ending || sink.ended);
  },
  set writable(value) { if (this._writableState) this._writableState.writable = Boolean(value); },
  get writableNeedDrain() {
    const sink = this._writableState;
    return Boolean(sink?.needDrain) && !sink.destroyed && !sink.ending;
  },
  get writableBuffer() { return this._writableState?.getBuffer(); },
  get writableCorked() { return this._writableState?.corked ?? 0; },
  get writableEnded() { return this._writableState?.ending ?? false; },
  get writableFinished() { return this._writableState?.finished ?? false; },
  get writableHighWaterMark() { return this._writableState?.highWaterMark; },
  get writableLength() { return this._writableState?.length; },
  get writableObjectMode() { return this._writableState?.objectMode ?? false; },
};

inherit(Writable, Stream, WRITING);
inherit(Writable, Stream, {
  ...SHARED,
  pipe() { fail(this, faults.cannotPipe()); },
  [Symbol.asyncDispose]() { return dispose(this, this.writableFinished); },
  get writableAborted() {
    const { writable, destroyed, errored, finished } = this._writableState;
    return writable !== false && Boolean(destroyed || errored) && !finished;
  },
  get destroyed() { return this._writableState?.destroyed ?? false; },
  set destroyed(value) { if (this._writableState) this._writableState.destroyed = value; },
  get errored() { return this._writableState?.errored ?? null; },
  get closed() { return this._writableState?.closed ?? false; },
});

module.exports = { Writable, WRITING };
