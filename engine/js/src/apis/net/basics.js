// What `net` and `http` share: constructors in Node's old style, checks of arguments, and the system's errors.
'use strict';
const host = require('host');
const { within } = require('async_hooks/context');
const { coded, wrongType } = require('errors');
const { needType, needInteger, outOfRange } = require('util/checks');

/** Linux's numbers, which Node gives negated, and libuv's words. */
const SYSTEM_ERRORS = {
  ENOENT: [2],
  EPIPE: [32],
  EADDRINUSE: [98, 'address already in use'],
  EADDRNOTAVAIL: [99, 'address not available'],
  ECONNRESET: [104],
  ECONNREFUSED: [111],
  ECANCELED: [125],
};
const LONGEST_DELAY = 2 ** 31 - 1;
const channels = {};

/**
 * Packages call these constructors on objects of their own, which a class would refuse.
 * @param {Function} Child @param {Function} Parent @param {object} members
 */
function derive(Child, Parent, members) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  Object.defineProperties(Child.prototype, Object.getOwnPropertyDescriptors(members));
}

/** @param {string} syscall @param {string} code @param {{address: string, port?: number}} [at] @returns {Error} */
function systemError(syscall, code, at) {
  const [number, words] = SYSTEM_ERRORS[code];
  const place = at ? ` ${at.address}${at.port > 0 ? `:${at.port}` : ''}` : '';
  const error = new Error(`${syscall} ${code}${syscall === 'listen' ? `: ${words}` : ''}${place}`);
  return Object.assign(error, { errno: -number, code, syscall }, at);
}

/** @param {string} message @returns {Error} */
const resetError = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** Undefined passes. @template T @param {T} value @param {string} type @param {string} name @returns {T} */
const optional = (value, type, name) => (value === undefined ? value : needType(value, name, type));

/** @param {unknown} value @param {string} name @returns {number | undefined} */
const optionalCount = (value, name) => (value === undefined ? value : needInteger(value, name));

/** @param {unknown} ms @param {string} name @returns {number} */
function checkedDelay(ms, name) {
  if (!(needType(ms, name, 'number') >= 0 && ms < Infinity)) throw outOfRange(name, 'a non-negative finite number', ms);
  if (ms <= LONGEST_DELAY) return ms;
  const warning = `${ms} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_DELAY}.`;
  globalThis.process.emitWarning(warning, 'TimeoutOverflowWarning');
  return LONGEST_DELAY;
}

/** @param {unknown} port @param {string} name @returns {number} */
function checkedPort(port, name) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (isNumeric && Number.isInteger(+port) && port >= 0 && port <= 65535) return +port;
  const received = wrongType('', '', port).message.split('. Received ')[1];
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${received}.`);
}

/** A tick that a script's own `process.nextTick` does not see. @param {() => void} step */
const soon = (step) => host.nextTick(step);

/** @param {string} name @param {() => object} message */
function publish(name, message) {
  const channel = (channels[name] ??= require('diagnostics_channel').api.channel(name));
  if (channel.hasSubscribers) channel.publish(message());
}

/** Gives what runs a step with the async stores that hold now. @returns {<T>(step: () => T) => T} */
function presentScope() {
  const stores = host.locals();
  return (step) => within(stores, step);
}

/** The same with the request being served, for a step that another request will set off. */
function presentTurn() {
  const [scope, request] = [presentScope(), host.servedRequest()];
  return (/** @type {() => void} */ step) => host.resumeRequest(() => scope(step), ...request);
}

module.exports = {
  derive,
  systemError,
  resetError,
  optional,
  optionalCount,
  checkedDelay,
  checkedPort,
  soon,
  publish,
  presentScope,
  presentTurn,
};
