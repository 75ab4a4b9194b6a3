// UTF-8, for `TextEncoder`, `TextDecoder` and `Buffer`.
'use strict';
const host = require('host');

/** @param {string} text @returns {Uint8Array} */
const encode = (text) => new Uint8Array(host.encodeUtf8(text));

/** @param {ArrayBuffer | ArrayBufferView} data @returns {string} */
const decode = (data) =>
  host.decodeUtf8(
    ArrayBuffer.isView(data) ? data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength) : data,
  );

class TextEncoder {
  encode(text = '') {
    return encode(text);
  }
}

class TextDecoder {
  constructor(encoding = 'utf-8') {
    if (!/^utf-?8$/i.test(encoding)) require('errors').unmodelled(`the encoding ${encoding}`);
  }

  decode(data = new ArrayBuffer(0)) {
    return decode(data);
  }
}

module.exports = { TextEncoder, TextDecoder, encode, decode };
