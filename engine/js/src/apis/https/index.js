// `node:https`. TLS is not modelled, but packages make their agents as they load, long before they might use one.
'use strict';
const { unmodelled } = require('errors');
const { derive } = require('net/basics');
const { Agent: PlainAgent, defaults } = require('http/agent');

/** @param {object} [options] */
function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  PlainAgent.call(this, { defaultPort: 443, protocol: 'https:', ...options });
}
derive(Agent, PlainAgent, { createConnection: () => unmodelled('a connection of `https.Agent`') });

module.exports = { Agent, globalAgent: new Agent(defaults.agent.options) };
