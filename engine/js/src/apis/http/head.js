// Writes the head of an outgoing message, and with it decides how its body is framed and whether it is the last.
'use strict';
const { coded } = require('errors');
const { validateHeaderName, validateHeaderValue, mentions } = require('http/fields');

/**
 * @typedef {object} Sending What a message knows of its own sending.
 * @property {Map<string, [string, any]> | undefined} fields by their names in lower case
 * @property {Set<string>} removed the fields that it must not add by itself
 * @property {Set<string> | undefined} unique those whose values share one line
 * @property {number | undefined} length of the body, once that is known
 * @property {boolean} isLast whether the connection ends with it
 * @property {string} keepAliveHint
 */

const today = { second: NaN, text: '' };

function dateNow() {
  const { Date } = require('date');
  const now = Date.now();
  if (Math.floor(now / 1000) !== today.second) {
    Object.assign(today, { second: Math.floor(now / 1000), text: new Date(now).toUTCString() });
  }
  return today.text;
}

/** @param {Sending} own @param {string} key @param {unknown} value @returns {unknown[]} one for each line */
function linesOf(own, key, value) {
  if (!Array.isArray(value)) return [value];
  return own.unique?.has(key) || (key === 'cookie' && value.length > 1) ? [value.join('; ')] : value;
}

/**
 * @param {any} message @param {Sending} own @param {Map<string, unknown>} given the last value of each field
 * @returns {string} the lines about the connection that the script has left to us
 */
function connectionLines(message, own, given) {
  if (given.has('connection')) return '';
  if (own.removed.has('connection')) {
    own.isLast = !message.shouldKeepAlive;
    return '';
  }
  const canMarkItsEnd = given.has('content-length') || message.useChunkedEncodingByDefault || message.agent;
  if (!message.shouldKeepAlive || !canMarkItsEnd) own.isLast = true;
  else if (!message.maxRequestsOnConnectionReached) {
    const hint = own.keepAliveHint && !given.has('keep-alive') ? `Keep-Alive: ${own.keepAliveHint}\r\n` : '';
    return `Connection: keep-alive\r\n${hint}`;
  }
  return 'Connection: close\r\n';
}

/** The same for where the body ends. @param {any} message @param {Sending} own @param {Map<string, unknown>} given */
function framingLine(message, own, given) {
  if (given.has('content-length') || given.has('transfer-encoding')) return '';
  message.chunkedEncoding = false;
  if (!message._hasBody) return '';
  if (message.useChunkedEncodingByDefault) {
    const mayCount = own.length !== undefined && !given.has('trailer') && !own.removed.has('content-length');
    if (mayCount) return `Content-Length: ${own.length}\r\n`;
    message.chunkedEncoding = !own.removed.has('transfer-encoding');
    if (message.chunkedEncoding) return 'Transfer-Encoding: chunked\r\n';
  }
  own.isLast = true;
  return '';
}

/**
 * Sets `message._header`.
 * @param {any} message @param {Sending} own @param {string} firstLine
 * @param {[string, any][]} [pairs] unchecked fields, in place of those that were set
 */
function composeHead(message, own, firstLine, pairs) {
  let text = `${firstLine}\r\n`;
  const given = new Map();
  for (const [name, values] of pairs ?? own.fields?.values() ?? []) {
    if (pairs) validateHeaderName(name);
    const key = name.toLowerCase();
    for (const value of linesOf(own, key, values)) {
      if (pairs) validateHeaderValue(name, value);
      text += `${name}: ${value}\r\n`;
      given.set(key, value);
      if (key === 'transfer-encoding' && mentions(value, 'chunked')) message.chunkedEncoding = true;
      else if (key === 'content-length') own.length = Number(value);
      else if (key === 'connection' && mentions(value, 'close')) own.isLast = true;
      else if (key === 'connection') message.shouldKeepAlive = true;
    }
  }
  if (message.sendDate && !given.has('date')) text += `Date: ${dateNow()}\r\n`;
  // A client might wait for chunks that these must not have, so the connection is closed instead.
  if (message.chunkedEncoding && [204, 304].includes(message.statusCode)) {
    message.chunkedEncoding = message.shouldKeepAlive = false;
  }
  text += connectionLines(message, own, given) + framingLine(message, own, given);
  if (given.has('trailer') && !message.chunkedEncoding) {
    throw coded(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
  message._header = `${text}\r\n`;
  message._headerSent = false;
  if (given.has('expect')) message._send('');
}

module.exports = { composeHead, linesOf };
