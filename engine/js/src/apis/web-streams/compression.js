// `CompressionStream` and `DecompressionStream` (Compression standard).
'use strict';
const host = require('host');
const { unmodelled, standIn, wrongType } = require('errors');
const { defineFace, stateOf } = require('webidl');
const { SIDES } = require('web-streams');
const { badValue } = require('web-streams/basics');
const { Transform } = require('web-streams/transform');

/** Each format's name in the codec, and Node's streams that write and read it. */
const FORMATS = {
  __proto__: null,
  gzip: ['gzip', 'createGzip', 'createGunzip'],
  deflate: ['zlib', 'createDeflate', 'createInflate'],
  'deflate-raw': ['raw', 'createDeflateRaw', 'createInflateRaw'],
};
const [USUAL_LEVEL, NO_FLUSH, FINISH] = [6, 0, 4];
/** The most bytes in one of Chromium's chunks (deflate_transformer.h, inflate_transformer.h). */
const [DEFLATED_CHUNK, INFLATED_CHUNK] = [16_384, 65_536];

/** A page does the work on its own thread, within each write. @param {string} format @param {boolean} compresses */
function onThisThread(format, compresses) {
  standIn("a page's compression streams take no time in the model; declare it with sim.work");
  const codec = host.openCodec(format, compresses ? USUAL_LEVEL : undefined);
  const room = compresses ? DEFLATED_CHUNK : INFLATED_CHUNK;
  const run = (input, flush) => {
    const [output, unused, isDone] = host.runCodec(codec, input, room, flush);
    if (typeof output === 'string') throw new TypeError(`The compressed data was not valid: ${output}.`);
    if (output.byteLength) stream.enqueue(new Uint8Array(output));
    if (isDone && unused) throw new TypeError('Junk found after end of compressed data.');
    return { isDone, hasMore: output.byteLength === room };
  };
  const runToEnd = (input, flush) => {
    let step = run(input, flush);
    while (step.hasMore) step = run(undefined, flush);
    return step.isDone;
  };
  const stream = new Transform({
    async transform(chunk) {
      const bytes = require('blob').copyOfBytes(chunk);
      if (!bytes) throw wrongType('chunk', 'an ArrayBuffer or an ArrayBufferView', chunk);
      runToEnd(bytes.buffer, NO_FLUSH);
    },
    async flush() {
      const isDone = runToEnd(undefined, FINISH);
      host.closeCodec(codec);
      if (!isDone) throw new TypeError('Compressed input was truncated.');
    },
  });
  return stream;
}

/** Node wraps a stream of `zlib`, which works on the pool. @param {string} maker */
function onThePool(maker) {
  const stream = require('zlib').api[maker]();
  const { write } = stream;
  stream.write = (chunk) => write.call(stream, chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : chunk);
  const { readable, writable } = require('stream').Duplex.toWeb(stream);
  return { readable: stateOf(readable), writable: stateOf(writable) };
}

/** @param {string} name @param {boolean} compresses */
const defineCoder = (name, compresses) => defineFace(name, {
  make(format) {
    if (format === 'brotli' && host.isNode) unmodelled('the format `brotli`');
    if (!FORMATS[format]) throw badValue(TypeError, 'format', format);
    const [codec, writer, reader] = FORMATS[format];
    return host.isNode ? onThePool(compresses ? writer : reader) : onThisThread(codec, compresses);
  },
  getters: SIDES,
});

module.exports = {
  CompressionStream: defineCoder('CompressionStream', true),
  DecompressionStream: defineCoder('DecompressionStream', false),
};
