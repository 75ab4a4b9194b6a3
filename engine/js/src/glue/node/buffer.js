// The common part of `Buffer`.
'use strict';
const { encode, decode } = require('encoding');
const { unmodelled, refuseMembers } = require('errors');

const LATIN1 = { read: (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0)), write: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('') };
const CODECS = {
  utf8: { read: encode, write: decode },
  hex: { read: Uint8Array.fromHex, write: (bytes) => bytes.toHex() },
  base64: { read: Uint8Array.fromBase64, write: (bytes) => bytes.toBase64() },
  latin1: LATIN1,
  binary: LATIN1,
  ascii: LATIN1,
};
const codec = (name = 'utf8') => CODECS[name.toLowerCase().replace('-', '')] ?? unmodelled(`the encoding ${name}`);

class Buffer extends Uint8Array {
  static from(source, encoding) {
    if (typeof source === 'string') return new Buffer(codec(encoding).read(source).buffer);
    return new Buffer(source);
  }

  static alloc(size, filler = 0) {
    return filler ? new Buffer(size).fill(typeof filler === 'string' ? filler.charCodeAt(0) : filler) : new Buffer(size);
  }

  static concat(parts) {
    const whole = new Buffer(parts.reduce((size, part) => size + part.length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
  }

  static allocUnsafe(size) { return new Buffer(size); }
  static isBuffer(value) { return value instanceof Buffer; }
  static byteLength(value, encoding) { return typeof value === 'string' ? codec(encoding).read(value).length : value.byteLength; }

  toString(encoding, start, end) { return codec(encoding).write(this.subarray(start, end)); }
  toJSON() { return { type: 'Buffer', data: [...this] }; }
  slice(start, end) { return this.subarray(start, end); }
  equals(other) { return this.length === other.length && this.every((byte, at) => byte === other[at]); }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const more = this.length - 50;
    return `<Buffer ${this.subarray(0, 50).toHex().replace(/..(?!$)/g, '$& ')}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  }
}
refuseMembers('Buffer', Buffer.prototype, 'write copy compare readUInt8 readUInt16BE readUInt16LE readUInt32BE readUInt32LE writeUInt8 writeUInt32BE writeUInt32LE');

module.exports = { Buffer };
