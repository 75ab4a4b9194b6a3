// `node:querystring`.
'use strict';
const { coded } = require('errors');
const { percentDecode } = require('url/percent');

const DEFAULT_MAX_KEYS = 1000;

/** @param {unknown} value @returns {string} */
const asText = (value) =>
  (/string|boolean|bigint/.test(typeof value) || Number.isFinite(value) ? String(value) : '');

/** @param {unknown} value @returns {string} */
function escape(value) {
  const text = typeof value === 'object' ? String(value) : '' + value;
  if (!text.isWellFormed()) throw coded(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(text);
}

/** @param {object} fields @param {string} [between] @param {string} [equals] @param {object} [options] */
function stringify(fields, between, equals, options) {
  if (typeof fields !== 'object' || !fields) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : api.escape;
  const pairs = Object.entries(fields).flatMap(([name, values]) =>
    (Array.isArray(values) ? values : [values]).map((value) => encode(name) + (equals || '=') + encode(asText(value))));
  return pairs.join(between || '&');
}

/** @param {string} text @param {string} [between] @param {string} [equals] @param {object} [options] */
function parse(text, between, equals, options) {
  const fields = Object.create(null);
  if (typeof text !== 'string') return fields;
  const most = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const own = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : api.unescape;
  const decode = (part) => {
    try {
      return part && own(part.replaceAll('+', own === percentDecode ? ' ' : '%20'));
    } catch {
      return percentDecode(part.replaceAll('+', ' '));
    }
  };
  const mark = String(equals || '=');
  for (const field of text.split(String(between || '&'), most > 0 && most < Infinity ? most : undefined)) {
    if (!field) continue;
    const at = field.includes(mark) ? field.indexOf(mark) : field.length;
    const [name, value] = [field.slice(0, at), field.slice(at + mark.length)].map(decode);
    if (Array.isArray(fields[name])) fields[name].push(value);
    else fields[name] = name in fields ? [fields[name], value] : value;
  }
  return fields;
}

const api = { escape, unescape: percentDecode, stringify, encode: stringify, parse, decode: parse };

module.exports = api;
