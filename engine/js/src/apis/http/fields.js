// The rules for header fields: which may be sent, and how repeated ones are read.
'use strict';
const { coded } = require('errors');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const UNSENDABLE = /[^\t\x20-\x7e\x80-\xff]/;
/** Of these only the first counts (doc/api/http.md, `message.headers`). */
const SINGLE = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/** @param {unknown} name @param {string} [label] */
function validateHeaderName(name, label) {
  if (typeof name === 'string' && TOKEN.test(name)) return;
  throw coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label || 'Header name'} must be a valid HTTP token ["${name}"]`);
}

/** @param {unknown} text @param {string} where @param {string} [name] */
function refuseUnsendable(text, where, name) {
  if (!UNSENDABLE.test(text)) return;
  throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${where}${name ? ` ["${name}"]` : ''}`);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  refuseUnsendable(value, 'header content', name);
}

/** From an object, a list of pairs or a flat list. @param {object | unknown[]} given @returns {[string, any][]} */
function pairsOf(given) {
  if (!Array.isArray(given)) return Object.entries(given ?? {});
  if (Array.isArray(given[0])) return given;
  if (given.length % 2) throw require('util/checks').wrongValue('headers', given);
  return Array.from({ length: given.length / 2 }, (_, at) => given.slice(at * 2, at * 2 + 2));
}

/** Adds a received field to `fields`. @param {object} fields @param {string} name @param {string} value */
function fold(fields, name, value, joinsAll = false) {
  const key = name.toLowerCase();
  if (key === 'set-cookie') (fields[key] ??= []).push(value);
  else if (typeof fields[key] !== 'string') fields[key] = value;
  else if (joinsAll || !SINGLE.has(key)) fields[key] += `${key === 'cookie' ? ';' : ','} ${value}`;
}

/** @param {unknown} value @param {string} word @returns {boolean} whether a list in a field has it */
const mentions = (value, word) => `${value}`.toLowerCase().split(/\W+/).includes(word);

/** @param {unknown} expect @returns {boolean} */
const asksToContinue = (expect) => /\b100-continue\b/i.test(expect);

module.exports = { validateHeaderName, validateHeaderValue, refuseUnsendable, pairsOf, fold, mentions, asksToContinue };
