// A duplex made of other things: `Duplex.from`.
'use strict';
const host = require('host');
const { wrongType } = require('errors');
const { Duplex } = require('stream/duplex');
const faults = require('stream/faults');
const { finished, destroyAny } = require('stream/finished');
const { from, wrap } = require('stream/iterate');
const { VERSION } = require('stream/side');
const is = require('stream/status');

const web = () => require('stream/web-adapters');

/** A duplex that writes to one stream and reads from another. */
class Bridge {
  /** The callbacks of the duplex that wait for the streams behind it. */
  #waiting = {};
  #isOver = false;

  /** @param {any} input or nothing, if it cannot be written @param {any} output @param {object} modes */
  constructor(input, output, modes) {
    this.duplex = new Duplex({ ...modes, writable: Boolean(input), readable: Boolean(output) });
  }

  #release(name, ...values) {
    const callback = this.#waiting[name];
    this.#waiting[name] = undefined;
    callback?.(...values);
    return Boolean(callback);
  }

  /** @param {any} input @param {(done: Function) => void} whenFinished */
  writeTo(input, whenFinished) {
    this.duplex._write = (chunk, encoding, callback) => {
      if (input.write(chunk, encoding)) callback();
      else this.#waiting.write = callback;
    };
    this.duplex._final = (callback) => {
      input.end();
      this.#waiting.final = callback;
    };
    input.on('drain', () => void this.#release('write'));
    whenFinished(() => void this.#release('final'));
  }

  writeToWeb(input, whenFinished) {
    const writer = (is.isWebPair(input) ? input.writable : input).getWriter();
    const whenReady = async (callback, act) => {
      try {
        await writer.ready;
        act();
      } catch (error) {
        callback(error);
      }
    };
    this.duplex._write = (chunk, _, callback) =>
      whenReady(callback, () => callback(void writer.write(chunk).catch(() => {})));
    this.duplex._final = (callback) =>
      whenReady(callback, () => {
        writer.close().catch(() => {});
        this.#waiting.final = callback;
      });
    whenFinished(() => void this.#release('final'));
  }

  readFrom(output) {
    const { duplex } = this;
    output.on('readable', () => void this.#release('read'));
    output.on('end', () => void duplex.push(null));
    duplex._read = () => {
      for (let chunk = output.read(); chunk !== null; chunk = output.read()) if (!duplex.push(chunk)) return;
      this.#waiting.read = duplex._read;
    };
  }

  readFromWeb(output) {
    const [{ duplex }, reader] = [this, (is.isWebPair(output) ? output.readable : output).getReader()];
    duplex._read = async () => {
      try {
        for (let item = await reader.read(); duplex.push(item.done ? null : item.value); item = await reader.read());
      } catch {
        // The pipeline reports it.
      }
    };
  }

  /** @param {(error: unknown, isOver: boolean) => void} destroyParts */
  onDestroy(destroyParts) {
    this.duplex._destroy = (cause, callback) => {
      const isOver = this.#isOver;
      this.#waiting = { close: isOver ? undefined : callback };
      destroyParts(isOver ? cause : cause || faults.aborted(), isOver);
      if (isOver) callback(cause);
    };
  }

  /** The streams behind it are over. @returns {boolean} whether the duplex was waiting for that */
  partsAreOver(error) {
    this.#isOver = true;
    if (this.#release('close', error)) return true;
    if (error) this.duplex.destroy(error);
    return Boolean(error);
  }
}

/** @param {{readable?: any, writable?: any}} pair of Node streams @returns {Duplex} */
function joinPair({ readable, writable: input }) {
  const output = readable && typeof readable.read !== 'function' ? wrap(readable) : readable;
  const [reads, writes] = [is.isReadable(output), is.isWritable(input)];
  const modes = { readableObjectMode: output?.readableObjectMode, writableObjectMode: input?.writableObjectMode };
  const bridge = new Bridge(writes, reads, modes);
  const watch = (stream, other) =>
    finished(stream, (error) => {
      if (error) destroyAny(other, error);
      bridge.partsAreOver(error);
    });
  if (writes) {
    watch(input, output);
    bridge.writeTo(input, (done) => input.on('finish', done));
  }
  if (reads) {
    watch(output, VERSION >= 24 ? input : output);
    bridge.readFrom(output);
  }
  bridge.onDestroy((error, isOver) => isOver || [input, output].forEach((stream) => destroyAny(stream, error)));
  return bridge.duplex;
}

/** Calls `body` with what is written as an async iterable. @returns {{result: any, options: object}} */
function feedFunction(body) {
  const controller = new (require('abort').AbortController)();
  const { signal } = controller;
  let next = Promise.withResolvers();
  async function* written() {
    for (;;) {
      const { chunk, isEnd, callback } = await next.promise;
      host.nextTick(callback);
      if (isEnd) return;
      if (signal.aborted) throw faults.aborted(signal);
      next = Promise.withResolvers();
      yield chunk;
    }
  }
  const options = {
    objectMode: true,
    write: (chunk, _, callback) => next.resolve({ chunk, callback }),
    final: (callback) => next.resolve({ isEnd: true, callback }),
    destroy(error, callback) {
      controller.abort(error ?? undefined);
      if (VERSION >= 24) next.resolve({ isEnd: true, callback() {} });
      callback(error);
    },
  };
  return { result: body(written(), { signal }), options };
}

/** @param {Function} body @param {string} name @returns {Duplex} */
function fromFunction(body, name) {
  const { result, options } = feedFunction(body);
  if (is.hasReadSide(result) && is.hasWriteSide(result)) return result;
  if (is.isIterable(result)) return from(result, options, Duplex);
  if (!is.has(result, 'then')) throw faults.badReturn('Iterable, AsyncIterable or AsyncFunction', name, result);
  const settled = result.then(
    (value) => {
      if (value != null) throw faults.badReturn('nully', 'body', value);
    },
    (error) => destroyAny(duplex, error),
  );
  const final = (callback) =>
    options.final(() => settled.then(() => host.nextTick(callback, null), (error) => host.nextTick(callback, error)));
  const duplex = new Duplex({ ...options, readable: false, final });
  return duplex;
}

/** @param {PromiseLike<unknown>} promise @returns {Duplex} */
function fromPromise(promise) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  const give = (value) => {
    if (value != null) duplex.push(value);
    duplex.push(null);
  };
  promise.then(give, (error) => destroyAny(duplex, error));
  return duplex;
}

/** `Duplex.from`. @param {any} body @param {string} [name] @returns {Duplex} */
function duplexFrom(body, name = 'body') {
  if (is.has(body, 'pipe', 'on', 'write') && body._readableState) return body;
  if (is.hasReadSide(body)) return joinPair({ readable: body });
  if (is.hasWriteSide(body)) return joinPair({ writable: body });
  if (is.isNodeStream(body)) return joinPair({});
  if (is.isWebReadable(body)) return joinPair({ readable: web().readableFromWeb(body) });
  if (is.isWebWritable(body)) return joinPair({ writable: web().writableFromWeb(body) });
  if (typeof body === 'function') return fromFunction(body, name);
  if (body?.[Symbol.toStringTag] === 'Blob') return fromPromise(body.arrayBuffer());
  if (is.isIterable(body)) return from(body, { objectMode: true, writable: false }, Duplex);
  if (is.isWebReadable(body?.readable) && is.isWebWritable(body.writable)) return web().duplexFromWeb(body);
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') {
    const asStream = (part, isFit) => part && (isFit(part) ? part : duplexFrom(part));
    return joinPair({
      readable: asStream(body.readable, is.hasReadSide),
      writable: asStream(body.writable, is.hasWriteSide),
    });
  }
  if (is.has(body, 'then')) return fromPromise(body);
  const kinds = 'Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise';
  throw wrongType(name, `of type function or an instance of ${kinds}, or { readable, writable } pair`, body);
}

module.exports = { Bridge, duplexFrom };
