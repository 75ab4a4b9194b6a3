// Piping (Streams, "ReadableStreamPipeTo"). The standard leaves its pace open, so each host has its recorded one.
'use strict';
const host = require('host');
const { Promise, NODE, nothing, defer, following, badState } = require('web-streams/basics');
const { Reader, ChunkFeed } = require('web-streams/readable');
const { Writer } = require('web-streams/writable');

class Pipe {
  done = defer();
  isStopping = false;
  /** Whether a chunk is on its way, which the end of the source must not overtake. */
  isReading = false;
  /** The latest write. */
  #written = null;
  #forgetSignal;

  /**
   * @param {import('./readable').Readable} source @param {import('./writable').Writable} target
   * @param {StreamPipeOptions} options
   */
  constructor(source, target, options) {
    Object.assign(this, { source, target, options, reader: new Reader(source), writer: new Writer(target) });
    source.isDisturbed = true;
  }

  start() {
    const { source, target, options: { signal } } = this;
    if (signal?.aborted) return this.#abort();
    this.#forgetSignal = signal && require('abort').whenAborted(signal, () => this.#abort());
    if (source.state === 'errored') return this.sourceFailed(source.error);
    if (target.state === 'errored') return this.targetFailed(target.error);
    if (source.state === 'closed') return this.sourceEnded();
    if (target.isClosing || target.state === 'closed') {
      return this.targetFailed(badState('Destination WritableStream is closed'));
    }
    const watch = () => {
      this.reader.closed.promise.then(() => this.isReading || this.sourceEnded(), (error) => this.sourceFailed(error));
      this.writer.closed.promise.then(undefined, (error) => this.targetFailed(error));
    };
    if (!host.isNode) watch();
    pace(this).catch(nothing);
    return host.isNode ? watch() : undefined;
  }

  /** @param {unknown} chunk */
  write(chunk) {
    if (!this.writer.stream) return;
    this.#written = this.target.write(chunk, this.writer);
    this.#written.catch(host.isNode ? nothing : (error) => this.targetFailed(error));
  }

  sourceEnded() {
    const { target } = this;
    const close = () => {
      if (target.isClosing || target.state === 'closed') return Promise.resolve();
      return target.state === 'errored' ? Promise.reject(target.error) : target.close();
    };
    this.#stop(!this.options.preventClose && close, this.done.resolve);
  }

  sourceFailed(error) {
    this.#stop(!this.options.preventAbort && (() => this.target.abort(error)), () => this.done.reject(error));
  }

  targetFailed(error) {
    this.#stop(!this.options.preventCancel && (() => this.source.cancel(error)), () => this.done.reject(error));
  }

  #abort() {
    const { source, target, options: { signal: { reason }, preventAbort, preventCancel } } = this;
    const both = () => Promise.all([
      ...(preventAbort ? [] : [target.state === 'writable' ? target.abort(reason) : undefined]),
      ...(preventCancel ? [] : [source.state === 'readable' ? source.cancel(reason) : undefined]),
    ]);
    this.#stop(host.isNode ? () => following(both().then()) : both, () => this.done.reject(reason));
  }

  /** Lets the writes end, does `action`, and settles. @param {false | (() => Promise<any>)} action */
  #stop(action, settle) {
    if (this.isStopping) return;
    this.isStopping = true;
    const leave = (finish) => (error) => {
      this.writer.release();
      this.reader.release();
      this.#forgetSignal?.();
      finish(error);
    };
    const succeed = leave(() => settle());
    const after = (acted) => acted.then(succeed, leave(this.done.reject));
    const act = () => (action ? after(action()) : succeed());
    if (!this.target.isOpen) act();
    else if (host.isNode) this.#allWritten().then(act, leave(this.done.reject));
    else {
      const written = this.#written?.then(nothing, nothing) ?? Promise.resolve();
      if (action) after(written.then(action));
      else written.then(succeed);
    }
  }

  async #allWritten() {
    const latest = this.#written;
    await latest;
    if (latest !== this.#written) await this.#allWritten();
  }
}

/** Chromium reads whenever there is room, and writes each chunk a microtask after it came. @param {Pipe} pipe */
async function blinkPace(pipe) {
  const { reader, writer } = pipe;
  const chunk = (value) => host.queueMicrotask(() => {
    pipe.isReading = false;
    if (!pipe.isStopping) pipe.write(value);
    next();
  });
  const read = { chunk, close: () => pipe.sourceEnded(), fail: (error) => pipe.sourceFailed(error) };
  function next() {
    if (pipe.isStopping || writer.desiredSize === null) return;
    pipe.isReading = writer.desiredSize > 0;
    if (pipe.isReading) reader.read(read);
    else writer.ready.promise.then(next, (error) => pipe.targetFailed(error));
  }
  next();
}

/**
 * One read, whose chunk `schedule` has written.
 * @param {Pipe} pipe @returns {Promise<boolean>} whether it was the end
 */
function moveOne(pipe, schedule) {
  return new Promise((resolve, fail) => {
    const chunk = (value) => schedule(() => (pipe.write(value), resolve(false)));
    pipe.reader.read({ chunk, close: () => resolve(true), fail });
  });
}

/** Up to Node 22, each chunk waits for `ready` and is written as it comes. @param {Pipe} pipe */
async function singleStep(pipe) {
  if (pipe.isStopping) return true;
  await pipe.writer.ready.promise;
  return moveOne(pipe, (write) => write());
}

/** Node 24 waits only if it must, and moves what is queued all at once. @param {Pipe} pipe */
async function batchStep(pipe) {
  const { source, target } = pipe;
  if (!pipe.isStopping && target.isFull) await pipe.writer.ready.promise;
  if (pipe.isStopping) return true;
  if (!(source.feed instanceof ChunkFeed) || source.feed.isEmpty) return moveOne(pipe, host.queueMicrotask);
  do pipe.write(source.feed.take());
  while (!source.feed.isEmpty && !target.isFull && target.isOpen);
  if (source.state === 'readable') source.feed.drained();
  return source.state === 'closed';
}

/** @param {Pipe} pipe */
async function nodePace(pipe) {
  const step = NODE < 24 ? singleStep : batchStep;
  while (!(await step(pipe)));
}

const pace = host.isNode ? nodePace : blinkPace;

/** @type {(...given: ConstructorParameters<typeof Pipe>) => Promise<void>} */
function pipe(source, target, options) {
  const running = new Pipe(source, target, options);
  running.start();
  return running.done.promise;
}

module.exports = { pipe };
