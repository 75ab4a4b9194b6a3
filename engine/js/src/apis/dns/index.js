// `dns.lookup`. Every name has the same address, from the range kept for documentation.
'use strict';
const host = require('host');
const { withCallback, promised } = require('pool');

/** @param {string} name @param {number | {family?: number, all?: boolean}} [options] */
function plan(name, options) {
  const family = (options?.family ?? options) === 6 ? 6 : 4;
  const addresses = name === 'localhost' ? { 4: '127.0.0.1', 6: '::1' } : { 4: '192.0.2.1', 6: '2001:db8::1' };
  const found = { address: isAddress(name) ? name : addresses[family], family };
  return { work: ['lookup'], result: () => (options?.all ? [found] : found) };
}

const isAddress = (name) => /^\d+(\.\d+){3}$/.test(name);
const spread = (found) => (Array.isArray(found) ? [found] : Object.values(found));
const promisedLookup = (name, options) =>
  isAddress(name) ? Promise.resolve(plan(name, options).result()) : promised(plan)(name, options);

/** An address needs no lookup, and is answered in a tick. @param {string} name @param {unknown[]} rest */
function lookup(name, ...rest) {
  if (isAddress(name)) host.nextTick(rest.pop(), null, ...spread(plan(name, ...rest).result()));
  else withCallback(plan, spread)(name, ...rest);
}
lookup[Symbol.for('nodejs.util.promisify.custom')] = promisedLookup;

module.exports = { api: { lookup, promises: require('errors').complete('dns.promises', { lookup: promisedLookup }) } };
