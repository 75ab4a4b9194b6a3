// How a socket finds its other end: a path, or a host that may have to be looked up.
'use strict';
const host = require('host');
const { coded, wrongType, unmodelled } = require('errors');
const { checkedPort, optional, publish, soon } = require('net/basics');
const { isIP, onLoopback } = require('net/address');
const { Link } = require('net/link');
const { OWN, attach, noteActivity } = require('net/socket');

/** Options that `http` adds: what gives a link if the target is a service outside, and the site of the request. */
const OUTSIDE = Symbol('outside');
const SITE = Symbol('site');

/** @param {import('./socket').Socket} socket @param {any} options @param {Function} [callback] */
function dial(socket, options, callback) {
  const { path, port } = options;
  if (port === undefined && path == null) {
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
  }
  publish('net.client.socket', () => ({ socket }));
  if (callback) socket.once('connect', callback);
  delete socket.write;
  if (socket.destroyed) socket._undestroy();
  const own = socket[OWN];
  own.site = options[SITE] ?? host.site(callback);
  own.target = path ? { address: optional(path, 'string', 'options.path') } : checkedTarget(options);
  socket.connecting = true;
  noteActivity(socket);
  const link = path ? Link.connect(path, undefined, own.site) : options[OUTSIDE]?.(own.target, options.lookup);
  if (link) attach(socket, link);
  else if (isIP(own.target.address)) soon(() => reach(socket, own.target.address));
  else lookUp(socket, options);
}

/** @param {Record<string, any>} options @returns {{address: string, port: number}} */
function checkedTarget({ host: name, port, localAddress, localPort, lookup }) {
  if (localAddress && !isIP(localAddress)) throw badAddress(localAddress);
  if (localPort || (localAddress && !['127.0.0.1', '::1'].includes(onLoopback(localAddress)))) {
    unmodelled('a socket\'s own `localAddress` or `localPort`');
  }
  if (typeof port !== 'number' && typeof port !== 'string') {
    throw wrongType('options.port', 'one of type number or string', port);
  }
  optional(lookup, 'function', 'options.lookup');
  const address = optional(name || 'localhost', 'string', 'options.host');
  return { address, port: checkedPort(port, 'Port') };
}

/** @param {unknown} address @returns {TypeError} */
const badAddress = (address) => coded(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

/** @param {import('./socket').Socket} socket @param {Record<string, any>} options */
function lookUp(socket, { lookup = require('dns').api.lookup, family, hints = 0 }) {
  const name = (socket._host = socket[OWN].target.address);
  lookup(name, { family, hints }, (error, found, foundFamily) => {
    const { address, family: kind } = Array.isArray(found) ? (found[0] ?? {}) : { address: found, family: foundFamily };
    socket.emit('lookup', error, address, kind, name);
    if (!socket.connecting) return;
    if (error || !isIP(address)) return soon(() => socket.destroy(error ?? badAddress(address)));
    noteActivity(socket);
    reach(socket, address);
  });
}

/** @param {import('./socket').Socket} socket @param {string} address */
function reach(socket, address) {
  if (!socket.connecting) return;
  const { target, site } = socket[OWN];
  if (!onLoopback(address)) unmodelled(`a \`net\` connection to another machine (${target.address})`);
  target.address = address;
  socket.emit('connectionAttempt', address, target.port, isIP(address));
  if (socket.connecting) attach(socket, Link.connect(onLoopback(address), target.port, site));
}

module.exports = { dial, OUTSIDE, SITE };
