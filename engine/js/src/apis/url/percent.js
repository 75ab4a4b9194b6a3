// Percent-encoding (URL Standard).
'use strict';
const host = require('host');

/** Unlike `decodeURIComponent`, it takes any text. @param {string} text @returns {string} */
const percentDecode = (text) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => host.decodeText(Uint8Array.fromHex(run.replaceAll('%', '')), 'utf8'));

/** @param {string} text @param {RegExp} unsafe a global pattern @returns {string} */
const percentEncode = (text, unsafe) => text.replace(unsafe, (run) =>
  new Uint8Array(host.encodeText(run, 'utf8')).toHex().toUpperCase().replace(/../g, '%$&'));

module.exports = { percentDecode, percentEncode };
