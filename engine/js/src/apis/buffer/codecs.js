// The encodings that `Buffer` knows.
'use strict';
const host = require('host');
const { coded } = require('errors');

const NAMES = new Map([
  ...['utf8', 'utf16le', 'latin1', 'ascii', 'hex', 'base64', 'base64url'].map((name) => [name, name]),
  ...['utf-16le', 'ucs2', 'ucs-2'].map((name) => [name, 'utf16le']),
  ['utf-8', 'utf8'],
  ['binary', 'latin1'],
]);

/** @param {unknown} name @returns {string | undefined} its usual spelling */
const knownEncoding = (name) => NAMES.get(name) ?? NAMES.get(String(name).toLowerCase());

/** @param {unknown} [name] @returns {string} */
function needEncoding(name = 'utf8') {
  const known = knownEncoding(name);
  if (known) return known;
  throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${String(name)}`);
}

/** @param {string} text @param {unknown} [name] @returns {ArrayBuffer} */
const fromText = (text, name) => host.encodeText(text, needEncoding(name));

/** @param {Uint8Array} bytes @param {unknown} [name] @returns {string} */
function toText(bytes, name) {
  const encoding = needEncoding(name);
  if (encoding === 'hex') return bytes.toHex();
  if (encoding === 'base64') return bytes.toBase64();
  if (encoding === 'base64url') return bytes.toBase64({ alphabet: encoding, omitPadding: true });
  return host.decodeText(bytes, encoding);
}

module.exports = { knownEncoding, needEncoding, fromText, toText };
