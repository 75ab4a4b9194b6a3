// `dns.lookup`. Every name but `localhost` has the same address, from the range kept for documentation.
'use strict';
const { complete, standIn, wrongType } = require('errors');
const { withCallback, promised } = require('pool');

const LOOPBACK = { 4: '127.0.0.1', 6: '::1' };
const ELSEWHERE = { 4: '192.0.2.1', 6: '2001:db8::1' };

/** @param {string} name @returns {0 | 4 | 6} 0 if it is no address */
const familyOf = (name) =>
  /^\d+(\.\d+){3}$/.test(name) ? 4 : /^[\da-f.]*(:[\da-f.]*){2,7}(%.+)?$/i.test(name) ? 6 : 0;

/** @param {string} name @param {number | {family?: number | string, all?: boolean}} [options] */
function plan(name, options) {
  if (typeof name !== 'string') throw wrongType('hostname', 'of type string', name);
  const answer = (address, family) => (options?.all ? [{ address, family }] : { address, family });
  // An address needs no lookup.
  if (familyOf(name)) return { result: () => answer(name, familyOf(name)) };
  const family = [6, 'IPv6'].includes(options?.family ?? options) ? 6 : 4;
  if (name !== 'localhost') standIn(`dns.lookup gave the stand-in ${ELSEWHERE[family]}, as it does for every name`);
  return { work: ['lookup'], result: () => answer((name === 'localhost' ? LOOPBACK : ELSEWHERE)[family], family) };
}

const lookup = withCallback(plan, (found) => (Array.isArray(found) ? [found] : Object.values(found)));
const promises = complete('dns/promises', { lookup: promised(plan) });
lookup[Symbol.for('nodejs.util.promisify.custom')] = promises.lookup;

module.exports = { api: { lookup, promises } };
