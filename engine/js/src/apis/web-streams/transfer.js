// Transferring a stream within a thread: its chunks then travel as messages (Streams, "Transferable streams").
'use strict';
const host = require('host');
const { nothing, one, defer } = require('web-streams/basics');
const { Readable, ChunkFeed } = require('web-streams/readable');
const { Writable } = require('web-streams/writable');
const { pipe } = require('web-streams/pipe');

/** Two streams that are joined by a channel. The reading side asks for each chunk. @param {boolean} keepsAlive */
function bridge(keepsAlive) {
  const { port1: writing, port2: reading } = new (require(
    host.isNode ? 'messages/node' : 'browser/messages',
  ).MessageChannel)();
  let asked = defer();
  const tell = (port, kind) => async (value) => port.postMessage({ kind, value });
  const writable = new Writable({
    async write(chunk) {
      await asked.promise;
      asked = defer();
      return tell(writing, 'enqueue')(chunk);
    },
    close: tell(writing, 'close'),
    abort: tell(writing, 'fail'),
  }, { mark: 1, size: one }).start();
  // On Node the channel keeps the loop alive only while a script's read waits.
  const pull = () => (keepsAlive && reading.ref?.(), tell(reading, 'pull')());
  const feed = new ChunkFeed({ pull, cancel: tell(reading, 'fail') }, { mark: 0, size: one });
  writing.onmessage = ({ data: { kind, value } }) => {
    if (kind === 'fail') writable.fail(value);
    asked.resolve();
  };
  reading.onmessage = ({ data: { kind, value } }) => {
    reading.unref?.();
    feed[kind](value);
  };
  for (const port of [writing, reading]) port.unref?.();
  return { readable: feed.start(), writable };
}

/** @template {Readable | Writable} T @param {T} stream which is locked from now on @returns {T} */
function transfer(stream) {
  if (stream.reader ?? stream.writer)
    throw new DOMException('A locked stream cannot be transferred.', 'DataCloneError');
  const isReadable = stream instanceof Readable;
  const { readable, writable } = bridge(isReadable);
  (isReadable ? pipe(stream, writable, {}) : pipe(readable, stream, {})).catch(nothing);
  return isReadable ? readable : writable;
}

module.exports = { transfer };
