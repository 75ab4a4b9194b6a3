// The global `crypto`, with bytes from the run's seed.
'use strict';
const host = require('host');

/** Web Cryptography API, "getRandomValues". */
const MOST_BYTES = 65536;

/** @param {number} size @returns {Uint8Array} */
const seededBytes = (size) => new Uint8Array(host.randomBytes(size));

/** @template {ArrayBufferView} T @param {T} view @returns {T} */
function getRandomValues(view) {
  if (!/(Int|Uint)\w+Array$/.test(host.classOf(view)))
    throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  if (view.byteLength > MOST_BYTES)
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength).set(seededBytes(view.byteLength));
  return view;
}

/** Version 4 (RFC 9562, 5.4). @returns {string} */
function randomUUID() {
  const bytes = seededBytes(16);
  [bytes[6], bytes[8]] = [0x40 | (bytes[6] & 0x0f), 0x80 | (bytes[8] & 0x3f)];
  return bytes.toHex().replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const crypto = require('errors').complete('crypto', { getRandomValues, randomUUID }, 'subtle{}');

module.exports = { crypto, seededBytes };
