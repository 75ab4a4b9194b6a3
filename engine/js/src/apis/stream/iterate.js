// Between streams and iterators: `for await` over a stream, and `Readable.from`.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { wrongType } = require('errors');
const faults = require('stream/faults');
const { finished, destroyAny } = require('stream/finished');
const { Readable } = require('stream/readable');
const { VERSION } = require('stream/side');

/** Pulls, so a slow loop holds the stream back. @param {Readable} stream @param {boolean} destroysOnReturn */
async function* chunksOf(stream, destroysOnReturn) {
  let [isOver, failure, sleeper] = [false, undefined, undefined];
  const wake = () => sleeper?.();
  stream.on('readable', wake);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    isOver = true;
    failure = error;
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (isOver) return;
      else await new Promise((resolve) => (sleeper = resolve));
    }
  } catch (error) {
    isOver = true;
    failure = faults.joined(failure, error);
    throw failure;
  } finally {
    if ((failure || destroysOnReturn) && (!isOver || stream._readableState.autoDestroy)) {
      destroyAny(stream, null);
    } else {
      stream.off('readable', wake);
      stopWatching();
    }
  }
}

/** @param {any} stream @param {object} [options] @returns {Readable} a stream that reads from an old one */
const wrap = (stream, options) =>
  new Readable({
    objectMode: stream.readableObjectMode ?? stream.objectMode ?? true,
    ...options,
    destroy(error, callback) {
      destroyAny(stream, error);
      callback(error);
    },
  }).wrap(stream);

/** @param {any} given @param {{destroyOnReturn?: boolean}} [options] @returns {AsyncGenerator} */
function iterator(given, options) {
  const stream = typeof given.read === 'function' ? given : wrap(given, { objectMode: true });
  return Object.assign(chunksOf(stream, options?.destroyOnReturn !== false), { stream });
}

/** `Readable.from`. @param {any} iterable @param {object} [options] @param {Function} [Kind] of stream to make */
function from(iterable, options, Kind = Readable) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const read = function () {
      this.push(iterable);
      this.push(null);
    };
    return new Kind({ objectMode: true, ...options, read });
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw wrongType('iterable', 'an instance of Iterable', iterable);
  const items = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Kind({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  async function pull() {
    isPulling = true;
    try {
      for (;;) {
        const { value, done } = isAsync ? await items.next() : items.next();
        if (done) return void stream.push(null);
        const chunk = typeof value?.then === 'function' && !(isAsync && VERSION >= 20) ? await value : value;
        if (chunk === null) throw faults.nullChunk();
        if (!stream.push(chunk)) return void (isPulling = false);
      }
    } catch (error) {
      stream.destroy(error);
    }
  }

  /** A generator hears of an error where it stands, and may catch it. */
  async function close(error) {
    for (const method of error == null ? ['return'] : ['throw', 'return']) {
      if (typeof items[method] !== 'function') continue;
      const { value, done } = await (method === 'throw' ? items.throw(error) : items.return());
      await value;
      if (done) return;
    }
  }

  stream._read = () => void (isPulling || pull());
  const own = VERSION >= 24 ? stream._destroy : Readable.prototype._destroy;
  stream._destroy = (cause, callback) =>
    own.call(stream, cause, (failure) => {
      const error = failure || cause;
      close(error).then(() => host.nextTick(callback, error), (thrown) => host.nextTick(callback, thrown || error));
    });
  return stream;
}

module.exports = { iterator, from, wrap };
