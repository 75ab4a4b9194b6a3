// `node:zlib`'s one-shot functions. They take the real time; the "compressed" bytes are the input itself.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { bothForms } = require('pool');

/** @param {string | Uint8Array} data */
function compress(data) {
  const bytes = Buffer.from(data);
  return { work: ['deflate', bytes.length, bytes.length * host.settings.deflate_ratio], result: () => bytes };
}

/** @param {Uint8Array} data */
const expand = (data) => ({ work: ['inflate', data.length], result: () => Buffer.from(data) });

module.exports = {
  api: bothForms({
    gzip: compress,
    deflate: compress,
    deflateRaw: compress,
    gunzip: expand,
    inflate: expand,
    inflateRaw: expand,
    unzip: expand,
  }),
};
