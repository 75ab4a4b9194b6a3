// `node:net`, over simulated sockets. No real one is opened.
'use strict';
const { isIP, isIPv4, isIPv6, optionsFrom } = require('net/address');
const { Server } = require('net/server');
const { Socket } = require('net/socket');

/** Every name has one address here, so there is never a family to select. */
const selection = { isOn: true, timeout: 250 };

/** @param {...unknown} values @returns {Socket} */
function connect(...values) {
  const [options, callback] = optionsFrom(values);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect([options, callback]);
}

module.exports = {
  connect,
  createConnection: connect,
  createServer: (options, onConnection) => new Server(options, onConnection),
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: () => selection.isOn,
  setDefaultAutoSelectFamily: (isOn) => void (selection.isOn = isOn),
  getDefaultAutoSelectFamilyAttemptTimeout: () => selection.timeout,
  setDefaultAutoSelectFamilyAttemptTimeout: (ms) => void (selection.timeout = Math.max(ms, 10)),
};
