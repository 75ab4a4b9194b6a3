// `node:string_decoder`: holds back the bytes of a character until it is whole.
'use strict';
const { Buffer } = require('buffer');
const { coded, wrongType } = require('errors');

const ALIASES = { 'utf-8': 'utf8', ucs2: 'utf16le', 'ucs-2': 'utf16le', 'utf-16le': 'utf16le', binary: 'latin1' };
const HELD = Symbol('held');
const NOTHING = Buffer.alloc(0);

const isContinuation = (byte) => (byte & 0xc0) === 0x80;
const sizeByLead = (byte) => (byte >= 0xf8 ? 0 : byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 0);
const inThrees = (bytes) => [bytes.length % 3, 3];

/**
 * By encoding: how many bytes at the end belong to something unfinished, and how many it takes in all.
 * @type {Record<string, (bytes: Uint8Array) => [number, number]>}
 */
const UNFINISHED = {
  utf8(bytes) {
    let held = 1;
    while (held < 4 && isContinuation(bytes.at(-held))) held += 1;
    const size = sizeByLead(bytes.at(-held));
    return [held < size ? held : 0, size];
  },
  utf16le: (bytes) => (bytes.length % 2 ? [1, 2] : [(bytes.at(-1) & 0xfc) === 0xd8 ? 2 : 0, 4]),
  base64: inThrees,
  base64url: inThrees,
};

/** A function and no class, since older code calls it on `this`. @param {string} [encoding] */
function StringDecoder(encoding) {
  const name = `${encoding || 'utf8'}`.toLowerCase();
  if (!Buffer.isEncoding(name)) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
  this.encoding = ALIASES[name] ?? name;
  this[HELD] = NOTHING;
}

Object.assign(StringDecoder.prototype, {
  /** @param {string | ArrayBufferView} chunk @returns {string} */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw wrongType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
    if (!this[HELD]) throw require('util/checks').wrongThis('StringDecoder');
    const given = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const bytes = this[HELD].length ? Buffer.concat([this[HELD], given]) : given;
    let held = UNFINISHED[this.encoding]?.(bytes)[0] ?? 0;
    // The first half of a pair that was already waiting goes on waiting.
    if (this.encoding === 'utf16le' && bytes.length === 3 && this[HELD].length > 1) held = 3;
    // Node lets go of what it held once that is as long as it expected.
    if (this[HELD].length && bytes.length === totalOf(this) && this.encoding === 'utf16le') held = 0;
    this[HELD] = held ? Buffer.from(bytes.subarray(-held)) : NOTHING;
    return bytes.toString(this.encoding, 0, bytes.length - held);
  },
  /** @param {string | ArrayBufferView} [chunk] @returns {string} */
  end(chunk) {
    const text = (chunk === undefined ? '' : this.write(chunk)) + this[HELD].toString(this.encoding);
    this[HELD] = NOTHING;
    return text;
  },
  /** @param {Buffer} chunk @param {number} offset @returns {string} */
  text(chunk, offset) {
    this[HELD] = NOTHING;
    return this.write(chunk.slice(offset));
  },
});

/** @param {StringDecoder} decoder @returns {number} */
const totalOf = ({ [HELD]: held, encoding }) =>
  held.length && Math.max(UNFINISHED[encoding](held)[1], held.length === 3 ? 4 : 0);
const getter = (get) => ({ get, enumerable: true, configurable: true });
Object.defineProperties(StringDecoder.prototype, {
  lastChar: getter(function () { return Buffer.concat([this[HELD]], 4); }),
  lastNeed: getter(function () { return totalOf(this) - this[HELD].length; }),
  lastTotal: getter(function () { return totalOf(this); }),
});

module.exports = { StringDecoder };
