// The common part of `Buffer`.
'use strict';
const { encode, decode } = require('encoding');
const { unmodelled, refuseMembers } = require('errors');

const LATIN1 = {
  read: (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
  write: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''),
};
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
  static from(source, encodingOrOffset, length) {
    if (typeof source === 'string') return new Buffer(codec(encodingOrOffset).read(source).buffer);
    return new Buffer(source?.type === 'Buffer' ? source.data : source, encodingOrOffset, length);
  }

  static alloc(size, filler = 0, encoding = undefined) {
    return filler ? new Buffer(size).fill(filler, 0, size, encoding) : new Buffer(size);
  }

  static concat(parts, length = parts.reduce((size, part) => size + part.length, 0)) {
    const whole = new Buffer(length);
    for (let [nth, at] = [0, 0]; nth < parts.length && at < length; at += parts[nth++].length) {
      whole.set(parts[nth].subarray(0, length - at), at);
    }
    return whole;
  }

  static allocUnsafe(size) {
    return new Buffer(size);
  }
  static isEncoding(name) {
    return typeof name === 'string' && Object.hasOwn(CODECS, name.toLowerCase().replace('-', ''));
  }
  static isBuffer(value) {
    return value instanceof Buffer;
  }
  static byteLength(value, encoding) {
    return typeof value === 'string' ? codec(encoding).read(value).length : value.byteLength;
  }

  fill(filler, ...rest) {
    if (typeof filler !== 'string' && !ArrayBuffer.isView(filler)) return super.fill(filler, ...rest);
    const encoding = rest.find((given) => typeof given === 'string');
    const pattern = Buffer.from(filler, encoding);
    const part = this.subarray(...rest.filter((given) => typeof given === 'number'));
    if (pattern.length < 2) part.fill(pattern[0] ?? 0);
    else part.forEach((_, at) => (part[at] = pattern[at % pattern.length]));
    return this;
  }

  toString(encoding, start, end) { return codec(encoding).write(this.subarray(start, end)); }
  toJSON() { return { type: 'Buffer', data: [...this] }; }
  slice(start, end) { return this.subarray(start, end); }
  equals(other) { return this.length === other.length && this.every((byte, at) => byte === other[at]); }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const more = this.length - 50;
    return `<Buffer ${this.subarray(0, 50)
      .toHex()
      .replace(/..(?!$)/g, '$& ')}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  }
}
refuseMembers(
  'Buffer',
  Buffer.prototype,
  `write copy compare readUInt8 readUInt16BE readUInt16LE readUInt32BE readUInt32LE writeUInt8 writeUInt32BE
  writeUInt32LE`,
);

module.exports = { Buffer };
