// From a stream to an async iterator, and back (Streams, "Asynchronous iteration" and "ReadableStreamFromIterable").
'use strict';
const host = require('host');
const { coded } = require('errors');
const { Promise, one, badState } = require('web-streams/basics');
const { Reader, ChunkFeed } = require('web-streams/readable');

const ASYNC_ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {import('./readable').Readable} stream @param {boolean} preventCancel @returns {AsyncIterator<any>} */
function iterate(stream, preventCancel) {
  const reader = new Reader(stream);
  /** The call that the next must wait for. Node's first waits for a microtask too (recorded). */
  let ongoing = host.isNode ? Promise.resolve() : null;
  const inTurn = (step) => (ongoing = ongoing ? ongoing.then(step, step) : step());
  const clearing = (settle) => (outcome) => {
    ongoing = null;
    return settle(outcome);
  };

  function read() {
    if (!reader.stream) return Promise.resolve({ value: undefined, done: true });
    // Node settles the script's own promise. Web IDL has one in between.
    const own = host.isNode ? clearing : (settle) => settle;
    const result = new Promise((resolve, reject) => reader.read({
      chunk: own((value) => resolve({ value, done: false })),
      close: own(() => (reader.release(), resolve({ value: undefined, done: true }))),
      fail: own((error) => (reader.release(), reject(error))),
    }));
    return host.isNode ? result : result.then(clearing((step) => step), clearing((error) => { throw error; }));
  }

  function leave(value) {
    const cancelled = reader.stream && !preventCancel ? stream.cancel(value) : undefined;
    if (reader.stream) reader.release();
    return cancelled;
  }

  return Object.setPrototypeOf({
    next: () => inTurn(read),
    return(value) {
      const last = { value, done: true };
      // Chromium takes as long whether or not there is anything left to cancel (recorded).
      const left = () => (stream.state === 'readable' ? leave(value) : leave(value)?.then()) ?? Promise.resolve();
      if (!host.isNode) return inTurn(() => left().then()).then(() => last);
      return inTurn(() => leave(value)?.then(() => last) ?? Promise.resolve(last));
    },
  }, ASYNC_ITERATOR);
}

/** @param {AsyncIterable<any> | Iterable<any>} iterable @returns {import('./readable').Readable} */
function fromIterable(iterable) {
  const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
  if (typeof open !== 'function')
    throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
  const checked = (result) => {
    if (result !== Object(result)) throw badState('An iterator and its results must be objects');
    return result;
  };
  const iterator = checked(open.call(iterable));
  const isSync = iterable[Symbol.asyncIterator] == null;
  const source = {
    async pull(feed) {
      const { done, value } = checked(await iterator.next());
      if (done) feed.close();
      else feed.enqueue(isSync ? await value : value);
    },
    async cancel(reason) {
      if (iterator.return != null) checked(await iterator.return(reason));
    },
  };
  return new ChunkFeed(source, { mark: 0, size: one }).start();
}

module.exports = { iterate, fromIterable };
