// IP addresses as text, and the forms that the arguments of `connect` and `listen` take.
'use strict';

const OCTET = /^(0|[1-9]\d{0,2})$/;
const GROUP = /^[\da-f]{1,4}$/i;

/** @param {unknown} text @returns {boolean} */
function isIPv4(text) {
  const octets = `${text}`.split('.');
  return octets.length === 4 && octets.every((octet) => OCTET.test(octet) && octet <= 255);
}

/** RFC 4291, 2.2. @param {unknown} text @returns {boolean} */
function isIPv6(text) {
  const bare = `${text}`.replace(/%[\w.:-]+$/, '').replace(/(?<=:)[^:]+$/, (last) => (isIPv4(last) ? '0:0' : last));
  const halves = bare.split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return fits && groups.every((group) => GROUP.test(group));
}

/** @param {unknown} text @returns {0 | 4 | 6} */
const isIP = (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

/**
 * The loopback address that a connection to this name or address ends at; undefined for another machine's.
 * @param {string} name @returns {string | undefined}
 */
function onLoopback(name) {
  const bare = name.toLowerCase().replace(/^::ffff:(?=\d+\.)/, '');
  if (bare === 'localhost' || bare === '0.0.0.0') return '127.0.0.1';
  if (isIPv4(bare)) return bare.startsWith('127.') ? bare : undefined;
  return isIPv6(bare) && /^[0:]+1?$/.test(bare) ? '::1' : undefined;
}

/** @param {string | undefined} address @param {number} [port] @returns {object} */
const describe = (address, port) =>
  port === undefined ? {} : { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port };

/** From `(options)`, `(path)` or `(port, host)`, each with a callback last. @returns {[object, Function?]} */
function optionsFrom(/** @type {unknown[]} */ values) {
  const [first, second] = values;
  // `net.connect` hands on what it has found, as packages that wrap a socket's `connect` expect.
  if (Array.isArray(first)) return first;
  const callback = typeof values.at(-1) === 'function' ? values.at(-1) : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  const port = values.length === 0 || first === callback ? {} : { port: first };
  return [typeof second === 'string' ? { ...port, host: second } : port, callback];
}

module.exports = { isIP, isIPv4, isIPv6, onLoopback, describe, optionsFrom };
