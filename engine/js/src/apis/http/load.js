// `sim.load`: checks what it is given, and writes out each route's request.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { exactly } = require('net/link');
const { validateHeaderName, validateHeaderValue } = require('http/fields');

/** Far beyond any server. At some higher rate the clock would stand still between refused requests. */
const HIGHEST_RATE = 1e6;
const ROUTE = /^(?:([A-Z-]+) +)?(\/[!-~]*)$/;

/** @param {string} message @returns {never} */
const refuse = (message) => host.refuse(`sim.load ${message}`);
const shown = (value) => require('inspect').inspect(value, { depth: 0 });
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const isAmount = (value) => Number.isFinite(value) && value >= 0;

/** @param {object} given @param {string[]} known @param {string} where */
function checkOptions(given, known, where) {
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray) refuse(`has no option \`${stray}\`${where}; it has ${known.join(', ')}`);
}

/** @param {string} label @param {unknown} given @returns {[string, number, ArrayBuffer]} */
function routeOf(label, given) {
  const [, method = 'GET', path] = ROUTE.exec(label) ?? [];
  if (!path || !host.httpMethods().split(' ').includes(method)) {
    refuse(`needs routes such as "GET /orders", not ${JSON.stringify(label)}`);
  }
  const route = isRecord(given) ? given : { share: given };
  checkOptions(route, ['share', 'headers', 'body'], ` for \`${label}\``);
  const { share = isRecord(given) ? 1 : given, headers = {}, body } = route;
  if (!isAmount(share)) refuse(`needs a share of zero or more for \`${label}\`, not ${shown(share)}`);
  if (typeof body === 'function') refuse(`needs text, bytes or data as the body of \`${label}\`, not a function`);
  const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
  const content = Buffer.from(isRaw ? (body ?? '') : JSON.stringify(body));
  const fields = new Map([['host', 'localhost'], ...(isRaw ? [] : [['content-type', 'application/json']])]);
  for (const [name, value] of Symbol.iterator in Object(headers) ? headers : Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    fields.set(name.toLowerCase(), value);
  }
  if (fields.has('transfer-encoding')) refuse(`sends each body whole, so \`${label}\` cannot set transfer-encoding`);
  if (body !== undefined || !['GET', 'HEAD'].includes(method)) fields.set('content-length', content.length);
  else fields.delete('content-length');
  const lines = [`${method} ${path} HTTP/1.1`, ...[...fields].map((field) => field.join(': ')), '', ''];
  return [label, share, exactly(Buffer.concat([Buffer.from(lines.join('\r\n'), 'latin1'), content]))];
}

/** @param {import('../net/server').Server | number | string} server @param {{rate: number, routes?: object}} options */
function load(server, options) {
  if (!isRecord(options)) refuse(`needs options such as { rate: 100, routes: { 'GET /': 1 } }, not ${shown(options)}`);
  checkOptions(options, ['rate', 'routes'], '');
  const { rate, routes = { 'GET /': 1 } } = options;
  if (!isAmount(rate)) refuse(`needs a finite rate of zero or more requests a second, not ${shown(rate)}`);
  if (rate > HIGHEST_RATE) refuse(`sends at most ${HIGHEST_RATE} requests a second, not ${rate}`);
  if (!isRecord(routes)) refuse(`needs routes such as { 'GET /orders': 1 }, not ${shown(routes)}`);
  const mix = Object.entries(routes).map((entry) => routeOf(...entry)).filter(([, share]) => share > 0);
  if (mix.length === 0) refuse('needs a route with a share above zero');
  const site = host.site();
  const port = typeof server === 'number' || typeof server === 'string' ? Number(server) : NaN;
  if (Number.isInteger(port) && port > 0 && port <= 65535) return host.sendLoad(port, rate, mix, site);
  if (!(server instanceof require('net').Server)) {
    const given = server?.listen ? 'an app; give it what `listen` returns, or `app.server`' : shown(server);
    refuse(`needs a server or its port, not ${given}`);
  }
  const start = () => host.sendLoad(server.address().port ?? server.address(), rate, mix, site);
  if (server.listening) return start();
  const complain = () => refuse('was given a server that never began to listen');
  globalThis.process.once('beforeExit', complain);
  server.once('listening', () => start(globalThis.process.off('beforeExit', complain)));
}

module.exports = { load };
