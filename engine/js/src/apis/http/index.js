// `node:http`, over `net`.
'use strict';
const host = require('host');
const { optionalCount } = require('net/basics');
const { Agent, defaults } = require('http/agent');
const { validateHeaderName, validateHeaderValue } = require('http/fields');
const { IncomingMessage } = require('http/incoming');
const { OutgoingMessage } = require('http/outgoing');
const { MOST_HEAD_BYTES } = require('http/reader');
const { ClientRequest } = require('http/request');
const { ServerResponse } = require('http/response');
const { Server } = require('http/server');
const { STATUS_CODES } = require('http/status');

module.exports = {
  METHODS: host.httpMethods().split(' '),
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer: (options, onRequest) => new Server(options, onRequest),
  validateHeaderName,
  validateHeaderValue,
  request: (...values) => new ClientRequest(...values),
  get: (...values) => new ClientRequest(...values).end(),
  // No parser is kept for reuse, so there are none to limit.
  setMaxIdleHTTPParsers: (most) => void optionalCount(most, 'max'),
  maxHeaderSize: MOST_HEAD_BYTES,
  get globalAgent() {
    return defaults.agent;
  },
  set globalAgent(agent) {
    defaults.agent = agent;
  },
};
