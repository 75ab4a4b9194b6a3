// `toWeb` and `fromWeb`: between Node's streams and the web's.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { wrongType } = require('errors');
const { checkOptions } = require('events/waiting');
const { Duplex } = require('stream/duplex');
const faults = require('stream/faults');
const { finished, destroyAny } = require('stream/finished');
const { Readable } = require('stream/readable');
const is = require('stream/status');
const { Writable } = require('stream/writable');
const { ReadableStream, WritableStream } = require('web-streams');

const ignore = () => {};
/** To the web, a stream that closes early was aborted. */
const asWebError = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? faults.aborted({ reason: error }) : error;

/** @param {Readable} stream @param {{strategy?: QueuingStrategy, type?: 'bytes'}} [options] */
function readableToWeb(stream, options) {
  if (typeof stream?._readableState !== 'object') throw wrongType('streamReadable', 'an stream.Readable', stream);
  const { type, strategy } = checkOptions(options);
  if (type !== undefined && type !== 'bytes')
    throw faults.badValue('options.type', type, "must be one of: 'bytes', undefined");
  if (!is.isReadable(stream)) {
    const closed = new ReadableStream({ type });
    closed.cancel();
    return closed;
  }
  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = stream;
  let [controller, isCancelled] = [undefined, false];
  stream.pause();
  const stopWatching = finished(stream, (error) => {
    stopWatching();
    stream.on('error', ignore);
    if (error) controller.error(asWebError(error));
    if (error || isCancelled) return;
    controller.close();
    controller.byobRequest?.respond(0);
  });
  stream.on('data', (chunk) => {
    if (isCancelled) return;
    controller.enqueue(!objectMode && Buffer.isBuffer(chunk) ? new Uint8Array(chunk) : chunk);
    if (controller.desiredSize <= 0) stream.pause();
  });
  const source = {
    type,
    start: (given) => void (controller = given),
    pull: () => void stream.resume(),
    cancel(reason) {
      isCancelled = true;
      destroyAny(stream, reason);
    },
  };
  const countsBytes = !objectMode && !type && require('stream/side').VERSION >= 22;
  return new ReadableStream(
    source,
    strategy ?? { highWaterMark, size: countsBytes ? (chunk) => chunk.byteLength ?? chunk.length : undefined },
  );
}

/** @param {Writable} stream */
function writableToWeb(stream) {
  if (!is.has(stream, 'write', 'on')) throw wrongType('streamWritable', 'an stream.Writable', stream);
  if (!is.isWritable(stream)) {
    const closed = new WritableStream();
    closed.close();
    return closed;
  }
  let [controller, drained, closed] = [];
  const stopWatching = finished(stream, (failure) => {
    const error = asWebError(failure);
    stopWatching();
    stream.on('error', ignore);
    if (!error && closed) return closed.resolve();
    if (error) for (const waiting of [drained, closed]) waiting?.reject(error);
    return controller.error(error ?? faults.aborted());
  });
  stream.on('drain', () => drained?.resolve());
  const sink = {
    start: (given) => void (controller = given),
    write(given) {
      const chunk = given instanceof ArrayBuffer && !stream.writableObjectMode ? new Uint8Array(given) : given;
      if (!stream.writableNeedDrain && stream.write(chunk)) return undefined;
      drained = Promise.withResolvers();
      if (!stream.writableNeedDrain && !stream.destroyed) drained.resolve();
      return drained.promise.finally(() => (drained = undefined));
    },
    abort: (reason) => destroyAny(stream, reason),
    close() {
      if (stream.writableEnded) return undefined;
      closed = Promise.withResolvers();
      stream.end();
      return closed.promise;
    },
  };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

/** @param {Duplex} stream @param {{readableType?: 'bytes'}} [options] */
function duplexToWeb(stream, options) {
  if (!stream?._readableState || !stream._writableState) throw wrongType('duplex', 'an stream.Duplex', stream);
  const { readableType, type = readableType } = checkOptions(options);
  const writable = writableToWeb(stream);
  return { readable: readableToWeb(stream, { type }), writable };
}

/** What a callback throws must not become a rejection. @param {any} stream @param {Function} callback */
const guarded = (stream, callback) => (error) => {
  try {
    callback(error);
  } catch (thrown) {
    host.nextTick(destroyAny, stream, thrown);
  }
};

/** Gives `stream` a `_read` from a web stream. @returns {(error: unknown) => Promise<void> | undefined} what cancels */
function readFrom(stream, web) {
  const reader = web.getReader();
  let isClosed = false;
  stream._read = () =>
    void reader.read().then(
      ({ value, done }) => stream.push(done ? null : value),
      (error) => destroyAny(stream, error),
    );
  reader.closed.then(() => (isClosed = true), (error) => {
    isClosed = true;
    destroyAny(stream, error);
  });
  return (error) => (isClosed ? undefined : reader.cancel(error));
}

/** Gives `stream` its ways to write to a web stream. @returns {(error: unknown) => Promise<void> | undefined} */
function writeTo(stream, web) {
  const writer = web.getWriter();
  let isClosed = false;
  const whenReady = (callback, write) => {
    const done = guarded(stream, callback);
    writer.ready.then(() => write().then(() => done(), done), done);
  };
  stream._write = (chunk, _, callback) => whenReady(callback, () => writer.write(chunk));
  stream._writev = (writes, callback) =>
    whenReady(callback, () => Promise.all(writes.map(({ chunk }) => writer.write(chunk))));
  stream._final = (callback) =>
    void (isClosed || writer.close().then(guarded(stream, callback), guarded(stream, callback)));
  const onClosed = (error) => {
    isClosed = true;
    if (error || !stream.writableEnded) destroyAny(stream, error ?? faults.closedEarly());
  };
  writer.closed.then(onClosed, onClosed);
  return (error) => (isClosed ? undefined : error == null ? writer.close() : writer.abort(error));
}

/**
 * @param {Function} Kind
 * @param {{readable?: ReadableStream, writable?: WritableStream}} pair
 * @param {object} [given]
 */
function fromWeb(Kind, { readable, writable }, given) {
  const {
    highWaterMark,
    encoding,
    objectMode = false,
    decodeStrings,
    allowHalfOpen = false,
    signal,
  } = checkOptions(given);
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) throw faults.badValue('options.encoding', encoding);
  if (typeof objectMode !== 'boolean') throw wrongType('options.objectMode', 'of type boolean', objectMode);
  const stream = new Kind({ highWaterMark, encoding, objectMode, decodeStrings, allowHalfOpen });
  const closers = [writable && writeTo(stream, writable), readable && readFrom(stream, readable)].filter(Boolean);
  stream._destroy = (error, callback) => {
    const closing = closers.map((close) => close(error)).filter(Boolean);
    const done = guarded(stream, () => callback(error));
    if (closing.length === 0) callback(error);
    else (closing.length === 1 ? closing[0] : Promise.all(closing)).then(done, done);
  };
  return signal ? require('stream/finished').addAbortSignal(signal, stream) : stream;
}

/** @param {unknown} value @param {Function} Kind @param {string} name */
function need(value, Kind, name) {
  if (value instanceof Kind) return value;
  throw wrongType(name, `an instance of ${Kind.name}`, value);
}

module.exports = {
  readableToWeb,
  writableToWeb,
  duplexToWeb,
  readableFromWeb: (web, options) =>
    fromWeb(Readable, { readable: need(web, ReadableStream, 'readableStream') }, options),
  writableFromWeb: (web, options) =>
    fromWeb(Writable, { writable: need(web, WritableStream, 'writableStream') }, options),
  duplexFromWeb(pair, options) {
    const readable = need(pair?.readable, ReadableStream, 'pair.readable');
    return fromWeb(Duplex, { readable, writable: need(pair.writable, WritableStream, 'pair.writable') }, options);
  },
};
