// What the reading and the writing side of a stream share: their options, and their life from `_construct` to `close`.
// Packages read a side's fields through `_readableState` and `_writableState`, so those keep the names that they know.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const faults = require('stream/faults');
const { sidesOf } = require('stream/status');

/** The major version of Node whose streams are modelled. */
const VERSION = host.settings.stream_version;
const defaultMarks = {
  bytes: host.settings.stream_high_water_kb * 1024,
  objects: host.settings.stream_high_water_objects,
};
/** A `destroy` that came while `_construct` was running, and has to wait for it. */
const DEFERRED = Symbol('deferred');

/** `eventNames` lists these first. */
const USUAL_EVENTS = ['close', 'error', 'prefinish', 'finish', 'drain', 'data', 'end', 'readable'];

class Side {
  constructed = true;
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;
  /** Whether the stream's own `_read` or `_write` is on the stack. */
  sync = true;
  length = 0;
  #stream;

  /** @param {any} stream @param {any} options @param {'readable' | 'writable' | false} half which of a duplex's */
  constructor(stream, options, half) {
    this.#stream = stream;
    this.objectMode = Boolean(options?.objectMode || (half && options?.[`${half}ObjectMode`]));
    const name = half && options?.highWaterMark == null ? `${half}HighWaterMark` : 'highWaterMark';
    this.highWaterMark = options?.[name] ?? defaultMarks[this.objectMode ? 'objects' : 'bytes'];
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0)
      throw faults.badValue(`options.${name}`, this.highWaterMark);
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    if (!Buffer.isEncoding(this.defaultEncoding)) throw faults.unknownEncoding(this.defaultEncoding);
  }

  get stream() { return this.#stream; }

  /** The life of a stream that is used again, as a socket is when it reconnects. */
  revive() {
    Object.assign(this, { constructed: true, destroyed: false, errored: null });
    Object.assign(this, { errorEmitted: false, closed: false, closeEmitted: false });
  }
}

/** @param {ArrayBufferView} view @returns {Buffer} */
const asBuffer = (view) => (view instanceof Buffer ? view : Buffer.from(view.buffer, view.byteOffset, view.byteLength));

/** Calls a method that the user wrote, so that findings can name it. */
const callOwn = (stream, method, ...values) => host.callListener(stream[method], stream[method], stream, ...values);

const either = (stream, field) => Boolean(stream._writableState?.[field] || stream._readableState?.[field]);

/** @param {any} stream @param {string} field @param {unknown} [value] */
function mark(stream, field, value = true) {
  for (const side of sidesOf(stream)) if (side) side[field] = value;
}

/** A side keeps its first error. @param {any} stream @param {unknown} error */
function recordError(stream, error) {
  for (const side of sidesOf(stream)) if (side && error) side.errored ||= error;
}

/** Takes the methods that came as options, and starts `_construct`. @param {string[]} methods */
function setUp(stream, options, methods) {
  if (VERSION >= 20) for (const type of USUAL_EVENTS) stream._events[type] ??= undefined;
  for (const method of [...methods, 'destroy', 'construct']) {
    if (typeof options?.[method] === 'function') stream[`_${method}`] = options[method];
  }
  if (options?.signal) require('stream/finished').addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  mark(stream, 'constructed', false);
  host.nextTick(constructStream, stream);
}

/** @param {any} stream */
function constructStream(stream) {
  let isDone = false;
  const afterConstruct = (error) => {
    if (isDone) return fail(stream, error ?? faults.calledTwice());
    isDone = true;
    mark(stream, 'constructed');
    if ((stream._writableState ?? stream._readableState).destroyed) return stream[DEFERRED]?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.start();
    return stream._writableState?.start();
  };
  const done = (error) => host.nextTick(afterConstruct, error);
  try {
    callOwn(stream, '_construct', done);
  } catch (error) {
    done(error);
  }
}

/** @param {any} stream @param {unknown} error @param {Function} [callback] */
function destroy(stream, error, callback) {
  if (either(stream, 'destroyed')) {
    if (typeof callback === 'function') callback();
    return;
  }
  recordError(stream, error);
  mark(stream, 'destroyed');
  if ((stream._writableState ?? stream._readableState).constructed) release(stream, error, callback);
  else stream[DEFERRED] = (failure) => release(stream, faults.joined(failure, error), callback);
}

/** Runs `_destroy`, and tells of its end in a tick. */
function release(stream, cause, callback) {
  const done = faults.atMostOnce((error) => {
    recordError(stream, error);
    mark(stream, 'closed');
    if (typeof callback === 'function') callback(error);
    host.nextTick(emitClose, stream, error);
  });
  try {
    stream._destroy(cause || null, done);
  } catch (error) {
    done(error);
  }
}

function emitClose(stream, error) {
  if (error) emitError(stream, error);
  mark(stream, 'closeEmitted');
  if (either(stream, 'emitClose')) stream.emit('close');
}

function emitError(stream, error) {
  if (either(stream, 'errorEmitted')) return;
  mark(stream, 'errorEmitted');
  stream.emit('error', error);
}

/** Destroys a stream for an error, or without `autoDestroy` only reports it. @param {boolean} [inTick] */
function fail(stream, error, inTick = false) {
  if (either(stream, 'destroyed')) return;
  if (either(stream, 'autoDestroy')) return void stream.destroy(error);
  if (!error) return;
  recordError(stream, error);
  if (inTick) host.nextTick(emitError, stream, error);
  else emitError(stream, error);
}

/** The members that `Readable` and `Writable` both have. */
const SHARED = {
  _destroy(error, callback) { callback(error); },
  _undestroy() { sidesOf(this).forEach((side) => side?.revive()); },
  [Symbol.for('nodejs.rejection')](error) { this.destroy(error); },
};

/** For `await using`. @param {boolean} isComplete @returns {Promise<null>} */
function dispose(stream, isComplete) {
  const cause = stream.destroyed ? undefined : isComplete ? null : faults.aborted();
  if (!stream.destroyed) stream.destroy(cause);
  return new Promise((resolve, reject) =>
    require('stream/finished').finished(stream, (error) => (error && error !== cause ? reject(error) : resolve(null))),
  );
}

module.exports = { VERSION, Side, SHARED, defaultMarks, asBuffer, callOwn, setUp, destroy, fail, recordError, dispose };
