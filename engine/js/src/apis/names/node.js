// What real Node has, by owner. errors/index.js describes the words.
'use strict';

/** @type {Record<string, string>} */
module.exports = {
  globalThis: `WebAssembly{} Intl{} BroadcastChannel() PerformanceObserver()
    Request() FormData() URLSearchParams() ReadableStream() WritableStream() TransformStream() CompressionStream()
    DecompressionStream() TextEncoderStream() TextDecoderStream()
    Blob() File()@20 crypto{}@20 navigator{}@22 WebSocket()@22`,
};
