// `node:buffer`.
'use strict';
const host = require('host');
const { Buffer, MAX_LENGTH, settings } = require('buffer');
const { knownEncoding } = require('buffer/codecs');
const { coded, wrongType } = require('errors');
const { needType, outOfRange } = require('util/checks');

/** V8's, on 64 bits. */
const MAX_STRING_LENGTH = 2 ** 29 - 24;

/** @param {unknown} input @returns {Uint8Array} */
function needData(input) {
  if ((input?.buffer ?? input)?.detached)
    throw coded(Error, 'ERR_INVALID_STATE', 'Invalid state: Cannot validate on a detached buffer');
  const bytes = host.classOf(input) !== 'DataView' && require('encoding').bytesIn(input);
  if (bytes) return bytes;
  throw wrongType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

/** @param {Uint8Array} source @param {string} fromName @param {string} toName @returns {Buffer} */
function transcode(source, fromName, toName) {
  if (!(source instanceof Uint8Array)) throw wrongType('source', 'an instance of Buffer or Uint8Array', source);
  const [from, to] = [fromName, toName].map(knownEncoding);
  if (![from, to].every((name) => /^(utf|latin1|ascii)/.test(name))) {
    const error = new Error('Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]');
    throw Object.assign(error, { code: 'U_ILLEGAL_ARGUMENT_ERROR', errno: 1 });
  }
  const [text, lost] = [Buffer.from(source).toString(from), { ascii: /\P{ASCII}/gu, latin1: /[^\0-\xff]/gu }[to]];
  return Buffer.from(lost ? text.replace(lost, '?') : text, to);
}

const api = {
  Buffer,
  SlowBuffer: function SlowBuffer(size) {
    return Buffer.allocUnsafeSlow(size);
  },
  transcode,
  isUtf8: (input) => !host.decodeLabelled(needData(input), 'utf-8')[2],
  isAscii: (input) => !/\P{ASCII}/u.test(host.decodeText(needData(input), 'latin1')),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  atob: globalThis.atob,
  btoa: globalThis.btoa,
  get Blob() { return require('blob').Blob; },
  get File() { return require('blob').File; },
  get INSPECT_MAX_BYTES() { return settings.inspectedBytes; },
  set INSPECT_MAX_BYTES(count) {
    if (!(needType(count, 'INSPECT_MAX_BYTES', 'number') >= 0)) throw outOfRange('INSPECT_MAX_BYTES', '>= 0', count);
    settings.inspectedBytes = count;
  },
};

module.exports = { api };
