// Splitting a readable stream in two (Streams, "ReadableStreamTee").
'use strict';
const host = require('host');
const { Promise, defer } = require('web-streams/basics');
const { Reader, ChunkFeed } = require('web-streams/readable');
const { ByteFeed } = require('web-streams/bytes');

/** @param {ArrayBufferView} view */
const copyOf = (view) => new Uint8Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));

/** @param {import('./readable').Readable} stream not locked @returns {import('./readable').Readable[]} */
function tee(stream) {
  const isBytes = stream.feed instanceof ByteFeed;
  const cancelled = defer();
  const branches = [{}, {}];
  const listening = () => branches.filter((branch) => !branch.hasCancelled);
  const finish = () => listening().length && cancelled.resolve();
  let reader;
  let isReading = false;

  /** A branch's own buffer needs the other kind of reader. @param {boolean} bringsBuffers */
  function useReader(bringsBuffers) {
    if (reader?.bringsBuffers === bringsBuffers) return;
    reader?.release();
    const own = (reader = new Reader(stream, bringsBuffers));
    own.closed.promise.catch((error) => {
      if (own !== reader) return;
      for (const { feed } of branches) feed.fail(error);
      finish();
    });
  }

  /** @param {object} [owner] the branch whose buffer was read into */
  function share(value, owner) {
    for (const branch of branches) branch.asksAgain = false;
    const [first, second] = owner === branches[1] ? [...branches].reverse() : branches;
    const copy = isBytes && !second.hasCancelled ? copyOf(value) : value;
    if (owner && !owner.hasCancelled) owner.feed.respond(value.byteLength, value);
    else if (!first.hasCancelled) first.feed.enqueue(value);
    if (!second.hasCancelled) second.feed.enqueue(copy);
    isReading = false;
    const next = branches.find((branch) => branch.asksAgain);
    if (next) pull(next);
  }

  function end(view, owner) {
    isReading = false;
    for (const { feed } of owner === branches[1] ? listening().reverse() : listening()) feed.close();
    for (const branch of isBytes ? listening() : []) {
      if (branch.feed.request) branch.feed.respond(0, branch === owner ? view : undefined);
    }
    finish();
  }

  function pull(branch) {
    branch.asksAgain = isReading;
    if (isReading) return Promise.resolve();
    isReading = true;
    const view = isBytes ? branch.feed.request?.view : undefined;
    const owner = view && branch;
    useReader(!!view);
    reader.read({
      // A microtask later, so that an error that came with the chunk is ahead of it.
      chunk: (value) => host.queueMicrotask(() => share(value, owner)),
      // Node ends the branches of ordinary chunks from a tick (recorded).
      close: (last) => (host.isNode && !isBytes ? host.nextTick(end) : end(last, owner)),
      fail: () => (isReading = false),
    }, view);
    return Promise.resolve();
  }

  function cancel(branch, reason) {
    Object.assign(branch, { hasCancelled: true, reason });
    if (!listening().length) cancelled.resolve(stream.cancel(branches.map((each) => each.reason)));
    return cancelled.promise;
  }

  const streams = branches.map((branch) => {
    const source = { pull: () => pull(branch), cancel: (reason) => cancel(branch, reason) };
    branch.feed = isBytes ? new ByteFeed(source) : new ChunkFeed(source);
    return branch.feed.start();
  });
  useReader(false);
  return streams;
}

module.exports = { tee };
