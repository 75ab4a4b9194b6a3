// `Buffer`'s methods that read and write numbers.
'use strict';
const { coded } = require('errors');
const { needType, outOfRange } = require('util/checks');

/** @param {string} [name] @returns {RangeError} */
const outOfBounds = (name) =>
  coded(
    RangeError,
    'ERR_BUFFER_OUT_OF_BOUNDS',
    name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds',
  );

/** @param {unknown} value @param {string} name @param {number} least @param {number} most @returns {number} */
function needWithin(value, name, least, most) {
  if (Math.floor(needType(value, name, 'number')) !== value) throw outOfRange(name, 'an integer', value);
  if (value >= least && value <= most) return value;
  throw most < 0 ? outOfBounds() : outOfRange(name, `>= ${least} and <= ${most}`, value);
}

/** @param {Uint8Array} bytes @param {unknown} offset @param {number} size @returns {DataView} */
const viewAt = (bytes, offset, size) =>
  new DataView(bytes.buffer, bytes.byteOffset + needWithin(offset, 'offset', 0, bytes.length - size), size);

/** @param {number | bigint} value @param {number} size @param {boolean} isSigned */
function needToFit(value, size, isSigned) {
  const bits = size * 8 - Number(isSigned);
  const most = size === 8 ? 2n ** BigInt(bits) - 1n : 2 ** bits - 1;
  const least = isSigned ? -most - (size === 8 ? 1n : 1) : 0;
  if (!(value < least || value > most)) return;
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range =
    size > 4 ? `>= ${isSigned ? `-(${power})` : `0${n}`} and < ${power}` : `>= ${least} and <= ${most}`;
  throw outOfRange('value', range, value);
}

/** @type {Record<string, Function>} */
const methods = {};

/** @param {string} name @param {Function} read @param {Function} write */
function add(name, read, write) {
  for (const [verb, method] of Object.entries({ read, write })) {
    Object.defineProperty(method, 'name', { value: verb + name });
    methods[verb + name.replace('UInt', 'Uint')] = methods[verb + name] = method;
  }
}

/** @param {string} name @param {number} size @param {string} order */
function addFixed(name, size, order) {
  const isWhole = name.includes('Int');
  const type = isWhole ? name.replace('UInt', 'Uint') : `Float${size * 8}`;
  const [get, set, isLittle] = [`get${type}`, `set${type}`, order === 'LE'];
  add(
    name + order,
    function (offset = 0) {
      return viewAt(this, offset, size)[get](0, isLittle);
    },
    function (given, offset = 0) {
      const value = isWhole && size === 8 ? given + 0n : +given;
      if (typeof value === 'string') throw new TypeError('Cannot mix BigInt and other types, use explicit conversions');
      if (isWhole) needToFit(value, size, !name.includes('U'));
      viewAt(this, offset, size)[set](0, value, isLittle);
      return offset + size;
    },
  );
}

/** Whole numbers of one to six bytes. @param {boolean} isSigned @param {string} order */
function addSized(isSigned, order) {
  const places = (bytes, offset, size) => {
    needType(offset, 'offset', 'number');
    viewAt(bytes, offset, needWithin(size, 'byteLength', 1, 6));
    return Array.from({ length: size }, (_, nth) => offset + (order === 'BE' ? nth : size - 1 - nth));
  };
  add(
    (isSigned ? 'Int' : 'UInt') + order,
    function (offset, size) {
      const value = places(this, offset, size).reduce((sum, at) => sum * 256 + this[at], 0);
      return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    function (value, offset, size) {
      needToFit(+value, needWithin(size, 'byteLength', 1, 6), isSigned);
      places(this, offset, size).forEach((at, nth) => {
        this[at] = Math.floor(Math.trunc(value) / 256 ** (size - 1 - nth));
      });
      return offset + size;
    },
  );
}

for (const name of ['Int8', 'UInt8']) addFixed(name, 1, '');
for (const order of ['LE', 'BE']) {
  const sizes = { Int16: 2, UInt16: 2, Int32: 4, UInt32: 4, BigInt64: 8, BigUInt64: 8, Float: 4, Double: 8 };
  for (const [name, size] of Object.entries(sizes)) addFixed(name, size, order);
  for (const isSigned of [true, false]) addSized(isSigned, order);
}

module.exports = { methods, outOfBounds };
