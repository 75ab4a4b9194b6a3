// A transform stream and its controller (Streams, "Transform streams"), as the glue sees them.
'use strict';
const { Promise, NODE, one, defer, following, badState } = require('web-streams/basics');
const { ChunkFeed } = require('web-streams/readable');
const { Writable } = require('web-streams/writable');

/** @typedef {{start?: Function, transform?: Function, flush?: Function, cancel?: Function}} Transformer */

/** Chromium and Node 18 never call a transformer's `cancel`, and fail both sides at once (recorded). */
const CAN_CANCEL = NODE >= 20;

class Transform {
  controller = new Outlet(this);
  /** Settled when the readable side wants more; `null` while it does. */
  #wanted = defer();
  /** Settled when the readable side has had enough, which ends its pull. */
  #refilled = null;
  #finished = null;
  #transformer;

  /**
   * @param {Transformer} transformer all but `start` give promises
   * @param {import('./basics').Strategy} [writing] @param {import('./basics').Strategy} [reading]
   */
  constructor(transformer, writing = { mark: 1, size: one }, reading = { mark: 0, size: one }) {
    const started = defer();
    // Chromium's two sides also start two microtasks behind the transformer (recorded).
    const start = () => (NODE ? started.promise : following(started.promise));
    this.#transformer = transformer;
    const sink = { start, write: (chunk) => this.#write(chunk), close: () => this.#close() };
    this.writable = new Writable({ ...sink, abort: (reason) => this.#abort(reason) }, writing).start();
    const pull = () => (this.#unblock(), (this.#refilled = defer()).promise);
    this.readable = new ChunkFeed({ start, pull, cancel: (reason) => this.#cancel(reason) }, reading).start();
    started.resolve(transformer.start?.(this.controller));
  }

  #unblock() {
    this.#wanted?.resolve();
    this.#wanted = null;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { feed } = this.readable;
    if (!feed.isOpen) throw badState('Unable to enqueue');
    try {
      feed.enqueue(chunk);
    } catch (error) {
      this.#failWriting(error);
      throw this.readable.error;
    }
    if (feed.wantsMore || this.#wanted) return;
    this.#refilled?.resolve();
    this.#wanted = defer();
  }

  /** @param {unknown} error */
  fail(error) {
    this.readable.feed.fail(error);
    this.#failWriting(error);
  }

  terminate() {
    this.readable.feed.close();
    this.#failWriting(badState('TransformStream has been terminated'));
  }

  #failWriting(error) {
    this.writable.fail(error);
    this.#unblock();
  }

  #write(chunk) {
    if (!this.#wanted) return this.#transform(chunk);
    return this.#wanted.promise.then(() => {
      if (this.writable.state !== 'erroring') return this.#transform(chunk);
      if (NODE) throw this.writable.error;
      return Promise.reject(this.writable.error);
    });
  }

  #transform(chunk) {
    if (this.#finished && NODE >= 24) return Promise.resolve();
    const { transform = passOn } = this.#finished ? { transform: refuseLateChunk } : this.#transformer;
    return transform(chunk, this.controller).then(undefined, (error) => {
      this.fail(error);
      throw error;
    });
  }

  /**
   * Runs `flush` or `cancel`, whichever is asked for first, and then ends the other side.
   * @param {string} step @param {unknown} given @param {{state: string, error: unknown}} other
   * @param {() => void} end @param {(error: unknown) => void} fail
   */
  #finish(step, given, other, end, fail) {
    if (this.#finished) return this.#finished.promise;
    const { promise, resolve, reject } = (this.#finished = defer());
    (this.#transformer[step]?.(given) ?? Promise.resolve()).then(
      () => (other.state === 'errored' ? reject(other.error) : (end(), resolve())),
      (error) => (fail(error), reject(error)),
    );
    return promise;
  }

  #close() {
    const { feed } = this.readable;
    return this.#finish('flush', this.controller, this.readable, () => feed.close(), (error) => feed.fail(error));
  }

  #abort(reason) {
    if (!CAN_CANCEL) return Promise.resolve(this.fail(reason));
    const fail = (error) => this.readable.feed.fail(error);
    return following(this.#finish('cancel', reason, this.readable, () => fail(reason), fail));
  }

  #cancel(reason) {
    if (!CAN_CANCEL) return Promise.resolve(this.#failWriting(reason));
    const fail = (error) => this.#failWriting(error);
    return this.#finish('cancel', reason, this.writable, () => fail(reason), fail);
  }
}

/** What a transformer is given. */
class Outlet {
  /** @param {Transform} stream */
  constructor(stream) {
    this.stream = stream;
  }
}

/** @param {unknown} chunk @param {Outlet} outlet */
async function passOn(chunk, outlet) {
  outlet.stream.enqueue(chunk);
}

async function refuseLateChunk() {
  throw badState('TransformStream has been cancelled');
}

module.exports = { Transform, Outlet };
