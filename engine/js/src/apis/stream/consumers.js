// `node:stream/consumers`. Each form waits for a simpler one, as in Node, which shows as hops.
'use strict';
const { Buffer } = require('buffer');

/** @typedef {AsyncIterable<string | Uint8Array>} Chunks */

/** @param {Chunks} stream @returns {Promise<Blob>} */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new globalThis.Blob(chunks);
}

/** @param {Chunks} stream @returns {Promise<string>} */
async function text(stream) {
  const decoder = new globalThis.TextDecoder();
  let whole = '';
  for await (const chunk of stream)
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

const arrayBuffer = async (stream) => (await blob(stream)).arrayBuffer();
const buffer = async (stream) => Buffer.from(await arrayBuffer(stream));
const bytes = async (stream) => new Uint8Array(await arrayBuffer(stream));
const json = async (stream) => JSON.parse(await text(stream));

module.exports = { api: { arrayBuffer, blob, buffer, bytes, text, json } };
