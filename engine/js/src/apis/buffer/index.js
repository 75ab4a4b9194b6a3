// `Buffer`. Each has memory of its own: there is no shared pool.
'use strict';
const host = require('host');
const { coded, wrongType } = require('errors');
const { MAJOR, needType, needInteger, outOfRange, wrongValue } = require('util/checks');
const { knownEncoding, needEncoding, fromText, toText } = require('buffer/codecs');
const { methods: numbers, outOfBounds } = require('buffer/numbers');

const MAX_LENGTH = MAJOR >= 22 ? Number.MAX_SAFE_INTEGER : 2 ** 32;
const settings = { inspectedBytes: 50 };
const plain = Uint8Array.prototype;

/** What makes a buffer. `Buffer` itself must also work without `new`. */
class Bytes extends Uint8Array {}

/** @param {unknown} source @param {unknown} [encodingOrOffset] @param {number} [length] @returns {Buffer} */
function Buffer(source, encodingOrOffset, length) {
  require('process/deprecations').warnOfOwnUse('DEP0005');
  if (typeof source !== 'number') return Buffer.from(source, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') needType(source, 'string', 'string');
  return Buffer.alloc(source);
}
Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

const isBytes = (value) => host.classOf(value) === 'Uint8Array';
const isMemory = (value) => !!host.classOf(value)?.endsWith('ArrayBuffer');
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {Uint8Array} bytes @param {number} start @param {number} end @returns {Buffer} */
const part = (bytes, start, end) => new Bytes(bytes.buffer, bytes.byteOffset + start, Math.max(0, end - start));

/** @param {unknown} value @param {string} name @returns {Uint8Array} */
function needBytes(value, name) {
  if (isBytes(value)) return value;
  throw wrongType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @param {unknown} size @returns {Buffer} */
function allocate(size) {
  if (needType(size, 'size', 'number') >= 0 && size <= MAX_LENGTH) return new Bytes(size);
  throw outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
}

/** @param {ArrayBuffer} memory @param {unknown} offset @param {unknown} length @returns {Buffer} */
function over(memory, offset, length) {
  const start = +offset || 0;
  if (start > memory.byteLength) throw outOfBounds('offset');
  if (+length > memory.byteLength - start) throw outOfBounds('length');
  return new Bytes(memory, start, length === undefined ? undefined : Math.max(0, +length || 0));
}

/** @param {any} source @param {unknown} [encodingOrOffset] @param {unknown} [length] @returns {Buffer} */
function from(source, encodingOrOffset, length) {
  if (typeof source === 'string')
    return new Bytes(fromText(source, (typeof encodingOrOffset === 'string' && encodingOrOffset) || undefined));
  if (isMemory(source)) return over(source, encodingOrOffset, length);
  if (typeof source === 'object' && source) {
    const inner = source.valueOf?.();
    if (inner && inner !== source && /string|object/.test(typeof inner)) return from(inner, encodingOrOffset, length);
    const items = source.type === 'Buffer' && Array.isArray(source.data) ? source.data : source;
    if (items.length !== undefined || isMemory(items.buffer)) {
      const copy = new Bytes(typeof items.length === 'number' && items.length > 0 ? items.length : 0);
      if (copy.length) copy.set(items);
      return copy;
    }
    const text = source[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, encodingOrOffset);
  }
  const wanted = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  const error = wrongType('first', wanted, source);
  throw Object.assign(error, { message: error.message.replace('"first"', 'first') });
}

Object.assign(Buffer, {
  poolSize: 8192,
  from,
  of: (...items) => from(items),
  allocUnsafe: (size) => allocate(size),
  allocUnsafeSlow: (size) => allocate(size),
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (name) => typeof name === 'string' && !!knownEncoding(name),
  compare: (left, right) => host.compareBytes(needBytes(left, 'buf1'), needBytes(right, 'buf2')),

  alloc(size, filler, encoding) {
    const made = allocate(size);
    return filler === undefined || filler === 0 || !made.length ? made : made.fill(filler, 0, made.length, encoding);
  },

  copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
    if (!view?.BYTES_PER_ELEMENT) throw wrongType('view', 'an instance of TypedArray', view);
    const chosen = view.subarray(needInteger(offset, 'offset'), offset + needInteger(length, 'length'));
    return from(part(chosen, 0, chosen.byteLength));
  },

  concat(list, length) {
    if (!Array.isArray(list)) throw wrongType('list', 'an instance of Array', list);
    let size = 0;
    for (let nth = 0; nth < list.length; nth++) size += needBytes(list[nth], `list[${nth}]`).length;
    const whole = new Bytes(length === undefined || !list.length ? size : needInteger(length, 'length', 0, MAX_LENGTH));
    for (let nth = 0, at = 0; nth < list.length && at < whole.length; at += list[nth++].length) {
      const room = whole.length - at;
      whole.set(list[nth].length > room ? part(list[nth], 0, room) : list[nth], at);
    }
    return whole;
  },

  byteLength(value, name) {
    if (ArrayBuffer.isView(value) || isMemory(value)) return value.byteLength;
    if (typeof value !== 'string')
      throw wrongType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
    const encoding = knownEncoding(name) ?? 'utf8';
    // For these Node assumes that the text is valid.
    if (encoding === 'hex') return value.length >>> 1;
    if (encoding.startsWith('base64')) return (value.replace(/==?$/, '').length * 3) >>> 2;
    return fromText(value, encoding).byteLength;
  },
});

/**
 * Where `wanted` starts, or -1.
 * @param {Uint8Array} bytes @param {unknown} wanted @param {unknown} offset @param {unknown} encoding
 * @param {'indexOf' | 'lastIndexOf'} method @returns {number}
 */
function search(bytes, wanted, offset, encoding, method) {
  if (typeof offset === 'string') return search(bytes, wanted, undefined, offset, method);
  const given = Number.isNaN(+offset) ? (method === 'indexOf' ? 0 : bytes.length) : Math.trunc(offset);
  if (typeof wanted === 'number') return plain[method].call(bytes, wanted & 255, given);
  if (typeof wanted !== 'string' && !isBytes(wanted))
    throw wrongType('value', 'one of type number or string or an instance of Buffer or Uint8Array', wanted);
  const needle = typeof wanted === 'string' ? new Bytes(fromText(wanted, encoding)) : wanted;
  const start = given < 0 ? given + bytes.length : given;
  if (!needle.length) return clamp(start, 0, bytes.length);
  const [step, width] = [method === 'indexOf' ? 1 : -1, knownEncoding(encoding) === 'utf16le' ? 2 : 1];
  for (let at = step > 0 ? Math.max(start, 0) : start; at >= 0; at += step) {
    at = plain[method].call(bytes, needle[0], at);
    if (at < 0) break;
    const fits = at % width === 0 && bytes[at + needle.length - 1] === needle[needle.length - 1];
    if (fits && !host.compareBytes(part(bytes, at, at + needle.length), needle)) return at;
  }
  return -1;
}

/** @param {Uint8Array} bytes @param {number} size @returns {Uint8Array} */
function swap(bytes, size) {
  if (bytes.length % size)
    throw coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  for (let at = 0; at < bytes.length; at += size) part(bytes, at, at + size).reverse();
  return bytes;
}

/** @param {unknown} place @param {number} length @returns {number} */
function fromEitherEnd(place, length) {
  const at = Math.trunc(place) || 0;
  return clamp(at < 0 ? at + length : at, 0, length);
}

const methods = {
  indexOf(wanted, offset, encoding) { return search(this, wanted, offset, encoding, 'indexOf'); },
  lastIndexOf(wanted, offset, encoding) { return search(this, wanted, offset, encoding, 'lastIndexOf'); },
  includes(wanted, offset, encoding) { return search(this, wanted, offset, encoding, 'indexOf') >= 0; },
  equals(other) { return host.compareBytes(this, needBytes(other, 'otherBuffer')) === 0; },
  swap16() { return swap(this, 2); },
  swap32() { return swap(this, 4); },
  swap64() { return swap(this, 8); },
  toJSON() { return { type: 'Buffer', data: Array.from(this) }; },
  slice(start, end) { return this.subarray(start, end); },

  subarray(start, end = this.length) {
    return part(this, fromEitherEnd(start, this.length), fromEitherEnd(end, this.length));
  },

  toString(encoding, start = 0, end = this.length) {
    const [first, last] = [start, end].map((place) => clamp(Math.trunc(place) || 0, 0, this.length));
    return first < last ? toText(last - first === this.length ? this : part(this, first, last), encoding) : '';
  },

  /** @param {string} text @param {any} [offset] @param {any} [length] @param {string} [name] @returns {number} */
  write(text, offset, length, name) {
    if (offset === undefined) [offset, length, name] = [0, undefined, undefined];
    else if (typeof offset === 'string' && length === undefined) [offset, name] = [0, offset];
    else if (typeof length === 'string') [length, name] = [undefined, length];
    const left = this.length - needInteger(offset, 'offset', 0, this.length);
    const room = length === undefined ? left : Math.min(left, needInteger(length, 'length', 0, this.length));
    const encoding = needEncoding(name || undefined);
    if (typeof text !== 'string') throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    let bytes = new Uint8Array(fromText(text, encoding));
    if (bytes.length > room) {
      const whole = encoding === 'utf16le' ? room - (room % 2) : room;
      bytes = encoding === 'utf8' ? require('encoding').wholeCharacters(bytes, room) : bytes.subarray(0, whole);
    }
    plain.set.call(this, bytes, offset);
    return bytes.length;
  },

  fill(filler, start, end, encoding) {
    if (typeof filler === 'string' && typeof start === 'string') [start, end, encoding] = [0, undefined, start];
    if (typeof filler === 'string' && typeof end === 'string') [end, encoding] = [undefined, end];
    const first = start === undefined ? 0 : needInteger(start, 'offset', 0, MAX_LENGTH);
    const last = start === undefined || end === undefined ? this.length : needInteger(end, 'end', 0, this.length);
    let pattern = ArrayBuffer.isView(filler) ? part(filler, 0, filler.byteLength) : [filler];
    if (typeof filler === 'string') {
      pattern = from(filler, needEncoding(needType(encoding ?? '', 'encoding', 'string') || undefined));
      if (filler === '') pattern = [0];
    }
    if (first >= last) return this;
    if (!pattern.length) throw wrongValue('value', filler);
    if (pattern.length === 1) return plain.fill.call(this, pattern[0], first, last);
    const target = part(this, first, last);
    target.set(pattern.subarray(0, target.length));
    for (let done = pattern.length; done < target.length; done *= 2) target.copyWithin(done, 0, done);
    return this;
  },

  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = this.length) {
    if (!ArrayBuffer.isView(this)) needBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) needBytes(target, 'target');
    const [at, start, end] = [targetStart, sourceStart, sourceEnd].map((place) =>
      Number.isFinite(+place) ? Math.floor(place) : 0);
    if (at < 0) throw outOfRange('targetStart', '>= 0', at);
    if (start < 0 || start > this.length) throw outOfRange('sourceStart', `>= 0 && <= ${this.length}`, start);
    if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
    const count = Math.max(0, Math.min(Math.min(end, this.length) - start, target.byteLength - at));
    if (count) part(target, at, at + count).set(part(this, start, start + count));
    return count;
  },

  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = this.length) {
    const range = (bytes, name, start, end) => {
      needInteger(start, `${name}Start`, 0, MAX_LENGTH);
      return part(bytes, Math.min(start, needInteger(end, `${name}End`, 0, bytes.length)), end);
    };
    const other = range(needBytes(target, 'target'), 'target', targetStart, targetEnd);
    return host.compareBytes(range(this, 'source', sourceStart, sourceEnd), other);
  },

  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    const shown = Math.min(this.length, Math.floor(settings.inspectedBytes));
    const [digits, more] = [part(this, 0, shown).toHex().replace(/..(?!$)/g, '$& '), this.length - shown];
    const bytes = more ? `${digits} ... ${more} more byte${more > 1 ? 's' : ''}` : digits;
    const extras = options ? require('inspect').propertiesOfList(this, options) : [];
    return `<${this.constructor.name} ${(bytes ? [bytes, ...extras] : extras).join(', ')}>`;
  },
};
Object.assign(Buffer.prototype, methods, numbers, {
  toLocaleString: methods.toString,
  inspect: methods[Symbol.for('nodejs.util.inspect.custom')],
});
for (const encoding of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  Buffer.prototype[`${encoding}Slice`] = function (start, end) {
    return methods.toString.call(this, encoding, start, end);
  };
  Buffer.prototype[`${encoding}Write`] = function (text, offset = 0, length = undefined) {
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0 || (MAJOR >= 24 && /ascii|latin1|utf8/.test(encoding) && length > this.length - offset))
      throw outOfBounds('length');
    return methods.write.call(this, text, offset, Math.min(length ?? Infinity, this.length), encoding);
  };
}
for (const [old, name] of [['parent', 'buffer'], ['offset', 'byteOffset']]) {
  const get = function () {
    return isBytes(this) ? this[name] : undefined;
  };
  Object.defineProperty(Buffer.prototype, old, { get, enumerable: true });
}

module.exports = { Buffer, MAX_LENGTH, settings };
