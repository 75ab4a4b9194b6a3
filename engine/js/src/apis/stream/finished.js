// `stream.finished`, and ending a stream from outside: `addAbortSignal` and `destroy` for a stream of any kind.
'use strict';
const host = require('host');
const { needFunction, wrongType } = require('errors');
const { checkOptions, onAbort } = require('events/waiting');
const faults = require('stream/faults');
const is = require('stream/status');

/** Watches a Node stream until the sides that were asked for are over. */
class Watch {
  #links = [];

  /** @param {any} stream @param {object} options @param {Function} report */
  constructor(stream, options, report) {
    this.stream = stream;
    this.report = report;
    this.reads = options.readable ?? is.hasReadSide(stream);
    this.writes = options.writable ?? is.hasWriteSide(stream);
    // If `close` is certain to come, the report waits for it.
    this.awaitsClose =
      is.willClose(stream) && this.reads === is.hasReadSide(stream) && this.writes === is.hasWriteSide(stream);
    this.hasEnded = is.hasEnded(stream, true);
    this.hasFinished = is.hasFinished(stream, true);
    this.#listen(options);
    this.#checkPast();
  }

  #on(emitter, type, listener) {
    emitter.on(type, listener);
    this.#links.push([emitter, type, listener]);
  }

  stop() {
    for (const [emitter, type, listener] of this.#links.splice(0)) emitter.removeListener(type, listener);
  }

  #listen(options) {
    const { stream } = this;
    if (is.isClientRequest(stream)) {
      const watchRequest = () => this.#on(stream.req, 'finish', this.onFinish);
      this.#on(stream, 'complete', this.onFinish);
      if (!this.awaitsClose) this.#on(stream, 'abort', this.onClose);
      if (stream.req) watchRequest();
      else this.#on(stream, 'request', watchRequest);
    } else if (this.writes && !stream._writableState) {
      // An old stream may never emit `finish`.
      for (const type of ['end', 'close']) this.#on(stream, type, () => void (stream.writable || this.onFinish()));
    }
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') this.#on(stream, 'aborted', this.onClose);
    this.#on(stream, 'end', this.onEnd);
    this.#on(stream, 'finish', this.onFinish);
    if (options.error !== false) this.#on(stream, 'error', (error) => this.report(error));
    this.#on(stream, 'close', this.onClose);
  }

  /** What happened before the watch began is reported in a tick. */
  #checkPast() {
    const { stream, reads, writes, awaitsClose } = this;
    const reportEnd = () => this.report(...[this.#error()].filter(Boolean));
    const mayReport = (isOpen) => !awaitsClose || isOpen;
    if (is.isClosed(stream)) host.nextTick(this.onClose);
    else if (is.sidesOf(stream).some((side) => side?.errorEmitted)) {
      if (!awaitsClose) host.nextTick(reportEnd);
    } else if (
      (!reads && mayReport(is.isReadable(stream)) && (this.hasFinished || is.isWritable(stream) === false) &&
        !(stream._writableState?.pendingcb && host.settings.stream_version >= 20)) ||
      (!writes && mayReport(is.isWritable(stream)) && (this.hasEnded || is.isReadable(stream) === false)) ||
      (stream._readableState && stream.req && stream.aborted)
    ) {
      host.nextTick(reportEnd);
    }
  }

  #error() {
    const error = is.writeError(this.stream) || is.readError(this.stream);
    return typeof error === 'boolean' ? undefined : error;
  }

  /** One side is over. The other may be not watched, over too, or still open. */
  #sideIsOver(otherIsWatched, otherIsOver, otherIsOpen) {
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && (otherIsWatched || !otherIsOpen)) return;
    if (!otherIsWatched || otherIsOver) this.report();
  }

  onFinish = () => {
    this.hasFinished = true;
    this.#sideIsOver(this.reads, this.hasEnded, this.stream.readable);
  };

  onEnd = () => {
    this.hasEnded = true;
    this.#sideIsOver(this.writes, this.hasFinished, this.stream.writable);
  };

  onClose = () => {
    const { stream } = this;
    const isCutShort =
      (this.reads &&
        !this.hasEnded &&
        is.hasReadSide(stream) &&
        is.has(stream, 'pause', 'resume') &&
        !is.hasEnded(stream, true)) ||
      (this.writes && !this.hasFinished && !is.hasFinished(stream, true));
    const error = this.#error() || (isCutShort && faults.closedEarly());
    if (error) this.report(error);
    else this.report();
  };
}

/** @param {any} stream a web stream @param {Function} report */
function watchWeb(stream, report) {
  const reportSoon = (...values) => host.nextTick(report, ...values);
  is.webStatus(stream).ended.then(reportSoon, reportSoon);
}

/** @param {any} stream @param {object} [options] @param {Function} callback @returns {() => void} what stops it */
function finished(stream, ...rest) {
  const [given, callback] = rest.length === 1 ? [{}, rest[0]] : rest;
  const options = checkOptions(given ?? {});
  needFunction(callback);
  const isWeb = is.isWebReadable(stream) || is.isWebWritable(stream);
  if (!isWeb && !is.isNodeStream(stream)) throw faults.notAStream('stream', stream);
  const keepsStores = host.settings.stream_version >= 22 && host.locals();
  const tell = keepsStores ? require('async_hooks/context').keepingStores(callback) : callback;
  let [isOver, unhook] = [false, undefined];
  const report = (...values) => {
    if (isOver) return;
    isOver = true;
    unhook?.();
    tell.apply(stream, values);
  };
  const watch = isWeb ? watchWeb(stream, report) : new Watch(stream, options, report);
  const { signal } = options;
  if (signal && !is.isClosed(stream)) {
    const abortWatch = () => {
      watch?.stop();
      report(faults.aborted(signal));
    };
    if (signal.aborted) host.nextTick(abortWatch);
    else unhook = onAbort(signal, abortWatch);
  }
  return () => {
    isOver ||= !isWeb;
    watch?.stop();
  };
}

/** @param {AbortSignal} signal @param {any} stream @returns {any} the stream */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !signal || !('aborted' in signal))
    throw wrongType('signal', 'an instance of AbortSignal', signal);
  if (!is.isNodeStream(stream) && !is.isWebStream(stream)) throw faults.notAStream('stream', stream);
  const web = is.webStatus(stream);
  const abort = () => (web ? (web.feed ?? web).fail(faults.aborted(signal)) : stream.destroy(faults.aborted(signal)));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, () => void abort()));
  return stream;
}

/** Destroys a stream by whatever means it has. One that is not over gets an `AbortError` for lack of another. */
function destroyAny(stream, cause) {
  if (!stream || is.isDestroyed(stream)) return;
  const error = cause || (is.isReadable(stream) || is.isWritable(stream) ? faults.aborted() : cause);
  if (is.isIncomingRequest(stream)) {
    // Its socket lives on, to carry the answer.
    stream.socket = null;
    stream.destroy(error);
  } else if (is.isClientRequest(stream)) stream.abort();
  else if (is.isClientRequest(stream.req)) stream.req.abort();
  else if (is.has(stream, 'destroy')) stream.destroy(error);
  else if (is.has(stream, 'close')) stream.close();
  else host.nextTick(closeOldStream, stream, error);
  if (!stream.destroyed) is.givenUp.add(stream);
}

function closeOldStream(stream, error) {
  if (!error) return void stream.emit('close');
  stream.emit('error', error);
  return host.nextTick(closeOldStream, stream);
}

module.exports = { finished, addAbortSignal, destroyAny };
