// `stream.pipeline`: joins streams, iterables and functions, and destroys them all when one fails.
'use strict';
const host = require('host');
const { needFunction, wrongType } = require('errors');
const { checkSignal, onAbort } = require('events/waiting');
const { PassThrough } = require('stream/duplex');
const faults = require('stream/faults');
const { finished, destroyAny } = require('stream/finished');
const { iterator } = require('stream/iterate');
const { VERSION } = require('stream/side');
const is = require('stream/status');

const isEarlyClose = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';
const asDuplex = (stage) => require('stream/duplex-from').duplexFrom(stage);
/** What comes out of a stage. */
const outputOf = (stage) => (is.isWebPair(stage) ? stage.readable : stage);

/** @param {any} stage @returns {AsyncIterable | Iterable} */
function asIterable(stage) {
  if (is.isIterable(stage)) return stage;
  if (!is.hasReadSide(stage)) throw wrongType('val', 'an instance of Readable, Iterable, or AsyncIterable', stage);
  return (async function* () { yield* iterator(stage); })();
}

/** Writes each item to a Node stream, and waits while that is full. */
async function feedNode(items, target, ends, done) {
  let [failure, sleeper] = [undefined, undefined];
  const wake = (error) => {
    failure = error || failure;
    const waiting = sleeper;
    sleeper = undefined;
    waiting?.();
  };
  const sleep = () =>
    new Promise((resolve, reject) => {
      if (failure) reject(failure);
      else sleeper = () => (failure ? reject(failure) : resolve());
    });
  target.on('drain', wake);
  const stopWatching = finished(target, { readable: false }, wake);
  try {
    if (target.writableNeedDrain) await sleep();
    for await (const item of items) if (!target.write(item)) await sleep();
    if (ends) {
      target.end();
      await sleep();
    }
    done();
  } catch (error) {
    done(faults.joined(failure, error));
  } finally {
    stopWatching();
    target.off('drain', wake);
  }
}

/** The same for a web stream. */
async function feedWeb(items, target, ends, done) {
  const writer = (is.isWebPair(target) ? target.writable : target).getWriter();
  try {
    for await (const item of items) {
      await writer.ready;
      writer.write(item).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
    done();
  } catch (error) {
    try {
      await writer.abort(error);
      done(error);
    } catch (failure) {
      done(failure);
    }
  }
}

class Pipeline {
  #controller = new (require('abort').AbortController)();
  #error;
  /** What the last function's promise gave. */
  #result;
  /** The parts that have yet to report. The callback waits for them all. */
  #running = 0;
  /** For each stream, what destroys it unless it is over. */
  #destroyers = [];
  /** After success, the last stream is the user's again if it can still be read. */
  #releases = [];
  #unhook;
  #callback;

  /** @param {any[]} stages @param {Function} callback @param {{signal?: AbortSignal, end?: boolean}} options */
  constructor(stages, callback, { signal, end }) {
    if (stages.length < 2) throw faults.missing('streams');
    checkSignal(signal);
    this.#callback = callback;
    if (signal) this.#unhook = onAbort(signal, () => this.#abort(signal));
    stages.forEach((stage, at) => {
      const place = { at, isLast: at === stages.length - 1, ends: at < stages.length - 1 || end !== false };
      if (is.isNodeStream(stage)) this.#guard(stage, place, stages[at + 1]);
      this.output = at === 0 ? this.#open(stage) : this.#attach(stage, place);
    });
    if (signal?.aborted || this.#controller.signal.aborted) host.nextTick(() => this.#abort(signal));
  }

  #abort(signal) { this.#note(faults.aborted(signal), false); }

  /** @returns {(error?: unknown) => void} how one more part reports its end */
  #expect() {
    this.#running += 1;
    return (error) => this.#note(error, --this.#running === 0);
  }

  /** Up to Node 20 an error also counts as a part's end, so the callback comes before all streams have closed. */
  #interrupt(error) { this.#note(error, VERSION < 22 && --this.#running === 0); }

  /** An early close is mostly the result of another error, which then takes its place. */
  #note(error, isLast) {
    const isVague = isEarlyClose(this.#error) || (VERSION >= 24 && this.#error?.name === 'AbortError');
    if (error && (!this.#error || isVague)) this.#error = error;
    if (!this.#error && !isLast) return;
    while (this.#destroyers.length) this.#destroyers.shift()(this.#error);
    this.#unhook?.();
    this.#controller.abort();
    if (!isLast) return;
    if (!this.#error) for (const release of this.#releases) release();
    host.nextTick(this.#callback, this.#error, this.#result);
  }

  /** @returns {() => void} what stops watching */
  #own(stream, readable, writable) {
    let isOver = false;
    stream.on('close', () => void (isOver = true));
    this.#destroyers.push((error) => {
      if (!isOver) destroyAny(stream, error || faults.destroyed('pipe'));
      isOver = true;
    });
    return finished(stream, { readable, writable }, (error) => void (isOver = !error));
  }

  #guard(stream, { at, isLast, ends }, next) {
    if (VERSION >= 24 && (next?.closed || next?.destroyed)) throw faults.unableToPipe();
    const stopWatching = ends ? this.#own(stream, !isLast, at > 0) : undefined;
    const onError = (error) => {
      if (!error || error.name === 'AbortError' || isEarlyClose(error)) return;
      this.#interrupt(error);
    };
    stream.on('error', onError);
    this.#releaseLater(stream, isLast, () => {
      stopWatching?.();
      stream.removeListener('error', onError);
    });
  }

  #releaseLater(stream, isLast, release) {
    if (isLast && is.isReadable(stream)) this.#releases.push(release);
  }

  #open(stage) {
    if (typeof stage !== 'function')
      return is.isIterable(stage) || is.hasReadSide(stage) || is.isWebPair(stage) ? stage : asDuplex(stage);
    const items = stage({ signal: this.#controller.signal });
    if (!is.isIterable(items)) throw faults.badReturn('Iterable, AsyncIterable or Stream', 'source', items);
    return items;
  }

  /** Joins a stage to the output so far. @returns {any} the new output */
  #attach(stage, { at, isLast, ends }) {
    const input = outputOf(this.output);
    if (typeof stage === 'function') {
      const output = stage(asIterable(input), { signal: this.#controller.signal });
      if (isLast) return this.#collect(output, ends);
      if (is.has(output, Symbol.asyncIterator)) return output;
      throw faults.badReturn('AsyncIterable', `transform[${at - 1}]`, output);
    }
    if (!is.isNodeStream(stage) && !is.isWebStream(stage)) return asDuplex(stage);
    if (is.isNodeStream(stage) && is.hasReadSide(input))
      this.#releaseLater(stage, isLast, this.#pipe(input, stage, ends));
    else (is.isNodeStream(stage) ? feedNode : feedWeb)(asIterable(input), stage, ends, this.#expect());
    return stage;
  }

  /** A pipeline gives a stream even if it ends in a function, so that it can be part of another. */
  #collect(output, ends) {
    const stream = new PassThrough({ objectMode: true });
    const then = output?.then;
    if (typeof then === 'function') {
      const done = this.#expect();
      const succeed = (result) => {
        this.#result = result;
        if (result != null) stream.write(result);
        if (ends) stream.end();
        host.nextTick(done);
      };
      then.call(output, succeed, (error) => {
        stream.destroy(error);
        host.nextTick(done, error);
      });
    } else if (is.has(outputOf(output), Symbol.asyncIterator)) feedNode(outputOf(output), stream, ends, this.#expect());
    else throw faults.badReturn('AsyncIterable or Promise', 'destination', output);
    this.#releases.push(this.#own(stream, false, true));
    return stream;
  }

  /** @returns {() => void} what stops watching the target */
  #pipe(from, to, ends) {
    const [sourceDone, targetDone] = [this.#expect(), this.#expect()];
    let isEnded = false;
    const endTarget = () => {
      isEnded = true;
      to.end();
    };
    to.on('close', () => void (isEnded || this.#interrupt(faults.closedEarly())));
    from.pipe(to, { end: false });
    if (!ends) targetDone();
    else if (is.hasEnded(from)) host.nextTick(endTarget);
    else from.once('end', endTarget);
    finished(from, { readable: true, writable: false }, (error) => {
      const source = from._readableState;
      // A source that closes with all its data in the buffer can still be read to the end.
      if (isEarlyClose(error) && source?.ended && !source.errored && !source.errorEmitted)
        from.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    return finished(to, { readable: false, writable: true }, targetDone);
  }
}

/** @param {any[]} stages or one array of them @param {Function} callback @param {object} [options] */
const runPipeline = (stages, callback, options = {}) =>
  new Pipeline(stages.length === 1 && Array.isArray(stages[0]) ? stages[0] : stages, callback, options).output;

function pipeline(...stages) {
  const callback = needFunction(stages.pop(), 'streams[stream.length - 1]');
  return runPipeline(stages, faults.atMostOnce(callback));
}

module.exports = { pipeline, runPipeline };
