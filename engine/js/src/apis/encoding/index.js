// `TextEncoder` and `TextDecoder` (Encoding Standard).
'use strict';
const host = require('host');
const { coded, wrongType, unmodelled } = require('errors');
const { asInterface, needType } = require('util/checks');

const SHOW = Symbol.for('nodejs.util.inspect.custom');
const NOTHING = new Uint8Array(0);

/** The bytes of a buffer or of any view, not copied. @param {unknown} data @returns {Uint8Array | undefined} */
function bytesIn(data) {
  if (ArrayBuffer.isView(data))
    return data.byteLength ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : NOTHING;
  return host.classOf(data)?.endsWith('ArrayBuffer') ? new Uint8Array(data) : undefined;
}

/** @param {string} text @returns {Uint8Array} */
const encode = (text) => new Uint8Array(host.encodeText(text, 'utf8'));

/** @param {ArrayBuffer | ArrayBufferView} data @returns {string} */
const decode = (data) => host.decodeText(bytesIn(data), 'utf8');

/** As much of some UTF-8 as fits in `room`, in whole characters. @param {Uint8Array} bytes @param {number} room */
function wholeCharacters(bytes, room) {
  let end = Math.min(room, bytes.length);
  while ((bytes[end] & 0xc0) === 0x80) end -= 1;
  return bytes.subarray(0, end);
}

class TextEncoder {
  get encoding() { return 'utf-8'; }
  encode(text = '') { return encode(`${text}`); }
  [SHOW]() { return { encoding: this.encoding }; }

  /** @param {string} text @param {Uint8Array} target @returns {{read: number, written: number}} */
  encodeInto(text, target) {
    if (host.classOf(target) !== 'Uint8Array') throw wrongType('dest', 'an instance of Uint8Array', target);
    const source = host.isNode ? needType(text, 'src', 'string') : `${text}`;
    const bytes = wholeCharacters(encode(source.slice(0, target.length + 1)), target.length);
    target.set(bytes);
    return { read: decode(bytes).length, written: bytes.length };
  }
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** The start of a character that the last chunk cut off. */
  #waiting = NOTHING;
  #hasBegun = false;

  /** @param {string} [label] @param {{fatal?: boolean, ignoreBOM?: boolean}} [options] */
  constructor(label = 'utf-8', options = undefined) {
    this.#encoding = host.decodeLabelled(NOTHING, `${label}`)?.[0];
    if (!this.#encoding)
      throw coded(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);
    [this.#fatal, this.#ignoreBOM] = [!!options?.fatal, !!options?.ignoreBOM];
  }

  get encoding() { return this.#encoding; }
  get fatal() { return this.#fatal; }
  get ignoreBOM() { return this.#ignoreBOM; }

  /** @param {ArrayBuffer | ArrayBufferView} [data] @param {{stream?: boolean}} [options] @returns {string} */
  decode(data = NOTHING, options = undefined) {
    const [chunk, isOpen] = [bytesIn(data), !!options?.stream];
    if (!chunk) throw wrongType('input', 'an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView', data);
    if (isOpen && this.#encoding === 'iso-2022-jp') unmodelled('decoding `iso-2022-jp` in chunks');
    const bytes = this.#waiting.length ? new Uint8Array(this.#waiting.length + chunk.length) : chunk;
    if (bytes !== chunk) {
      bytes.set(this.#waiting);
      bytes.set(chunk, this.#waiting.length);
    }
    const [, text, hadErrors, waiting] = host.decodeLabelled(bytes, this.#encoding, isOpen);
    const dropsMark = !this.#hasBegun && !this.#ignoreBOM && text[0] === '\ufeff' && this.#encoding.startsWith('utf');
    this.#waiting = bytes.slice(bytes.length - waiting);
    this.#hasBegun = isOpen && (this.#hasBegun || text !== '');
    if (hadErrors && this.#fatal) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw coded(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    return dropsMark ? text.slice(1) : text;
  }

  [SHOW](depth, options, inspect) {
    return `TextDecoder ${inspect({ encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM }, options)}`;
  }
}
[TextEncoder, TextDecoder].forEach((Kind) => asInterface(Kind));

module.exports = { TextEncoder, TextDecoder, encode, decode, bytesIn, wholeCharacters };
