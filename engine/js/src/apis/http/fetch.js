// How Node's `fetch` reaches the scenario's own servers: over `http`, with the fields and costs of its own client.
'use strict';
const host = require('host');

const LOOPBACK = /^http:\/\/(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])(?::(\d+))?(?:[/?#]|$)/i;
const REDIRECTS = [301, 302, 303, 307, 308];
/** Fetch, "HTTP-redirect fetch". */
const MOST_REDIRECTS = 20;
const DECODERS = { __proto__: null, gzip: 'Gunzip', 'x-gzip': 'Gunzip', deflate: 'Inflate', br: 'BrotliDecompress' };
let agent;

/**
 * A server that listens comes before a route. In a scenario that has servers, a port with neither refuses.
 * @param {string} url @returns {boolean}
 */
function isForOwnServer(url) {
  const [, name, port = 80] = LOOPBACK.exec(url) ?? [];
  if (!name) return false;
  const address = require('net/address').onLoopback(name.replace(/[[\]]/g, ''));
  const isListenedTo = Boolean(address) && host.isListenedTo(address, Number(port));
  host.hasServers ||= isListenedTo;
  return isListenedTo || Boolean(address && host.hasServers && !host.hasRoute(url));
}

const failure = (cause) => new TypeError('fetch failed', { cause });

/** @param {Error & {code?: string}} error @returns {Error} what Node's client says where `http` says `error` */
const causeOf = (error) =>
  error.code === 'ECONNRESET' && !error.syscall
    ? Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' })
    : error;

/** @param {any} message @param {AbortSignal} [signal] @returns {import('../fetch/body').Download} */
function downloadOf(message, signal) {
  const decoder = DECODERS[message.headers['content-encoding']?.toLowerCase()];
  const { pipeline } = require('stream').api;
  const source = decoder ? pipeline(message, new (require('zlib').api[decoder])(), () => {}) : message;
  /** What has come and not been read, up to the stream's mark: a short body frees its connection even unread. */
  const chunks = [];
  let [size, end, waiting] = [0, undefined, undefined];
  const serve = () => {
    if (!waiting || (chunks.length === 0 && !end)) return;
    const [answer, chunk] = [waiting, chunks.shift()];
    [waiting, size] = [undefined, size - (chunk?.length ?? 0)];
    if (chunks.length === 0) source.resume();
    answer(chunk ? null : end.error, chunk, !chunk);
  };
  source.on('data', (chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= source.readableHighWaterMark) source.pause();
    serve();
  });
  source.on('end', () => serve((end = {})));
  source.on('error', (error) => serve((end = { error: new TypeError('terminated', { cause: causeOf(error) }) })));
  return { signal, read: (answer) => serve((waiting = answer)), cancel: () => message.destroy() };
}

/** Fetch, "HTTP-network-or-cache fetch". @param {import('../fetch/request').Question} question @param {URL} target */
function fieldsOf({ method, headers, body, cache, mode, referrer }, target) {
  const fields = { host: '', connection: 'keep-alive', ...Object.fromEntries(headers) };
  const isConditional = Object.keys(fields).some((name) => /^if-((un)?modified-since|(none-)?match|range)$/.test(name));
  const skipsCache = cache === 'no-store' || cache === 'reload' || (cache === 'default' && isConditional);
  const usual = {
    accept: '*/*',
    'accept-language': '*',
    referer: /^http/.test(referrer) ? referrer : undefined,
    'sec-fetch-mode': mode,
    'user-agent': 'node',
    pragma: skipsCache ? 'no-cache' : undefined,
    'cache-control': skipsCache ? 'no-cache' : cache === 'no-cache' ? 'max-age=0' : undefined,
    'accept-encoding': fields.range ? 'identity' : 'gzip, deflate',
  };
  fields.host = target.host;
  for (const [name, value] of Object.entries(usual)) if (value) fields[name] ??= value;
  if (body?.data !== undefined) fields['content-length'] = require('buffer').Buffer.byteLength(body.data);
  else if (!body && /^(POST|PUT)$/.test(method)) fields['content-length'] = 0;
  return fields;
}

/** @param {import('../fetch/request').Question} question @param {number} site @returns {Promise<any>} the message */
function send(question, site) {
  const { url, method, body, signal } = question;
  const { Agent, request: open } = require('http');
  agent ??= new Agent({ keepAlive: true, timeout: host.settings.fetch_idle_ms, maxFreeSockets: Infinity });
  const target = new (require('url').URL)(url);
  const fields = fieldsOf(question, target);
  return new host.Promise((resolve, reject) => {
    if (signal?.aborted) throw signal.reason;
    const request = open(target, { method, headers: fields, agent, isFetch: true, [require('net/dial').SITE]: site });
    const abort = () => request.destroy(reject(signal.reason));
    const forget = signal && require('abort').whenAborted(signal, abort, false);
    request.on('error', (error) => (forget?.(), reject(failure(causeOf(error)))));
    request.on('response', (message) => (forget?.(), host.payForResponse(), resolve(message)));
    if (!body || body.data !== undefined) request.end(body?.data);
    else body.drain((chunk) => request.write(chunk), () => request.end(), (error) => request.destroy(error));
  });
}

/** @param {import('../fetch/request').Question} question @param {number} status @param {string} location */
function redirected(question, status, location) {
  const { URL } = require('url');
  const [from, to] = [new URL(question.url), new URL(location, question.url)];
  if (!isForOwnServer(to.href)) require('errors').unmodelled(`a redirect of \`fetch\` to ${to.origin}`);
  const headers = new (require('fetch/headers').Headers)(question.headers);
  const becomesGet = status === 303 ? question.method !== 'HEAD' : status < 303 && question.method === 'POST';
  if (becomesGet) headers.delete('content-type');
  if (to.origin !== from.origin) ['authorization', 'cookie'].forEach((name) => headers.delete(name));
  if (question.body && question.body.data === undefined && status !== 303) throw failure(new Error());
  return { ...question, url: to.href, headers, ...(becomesGet && { method: 'GET', body: null }) };
}

/** @param {import('../fetch/request').Question} first @returns {Promise<Response>} */
async function fetchFromOwnServer(first) {
  const site = host.site();
  for (let [question, hops] = [first, 0]; ; hops++) {
    host.payForFetch();
    const message = await send(question, site);
    const { statusCode: status, statusMessage: statusText, headers, rawHeaders } = message;
    if (!REDIRECTS.includes(status) || !headers.location || question.redirect === 'manual') {
      const url = new (require('url').URL)(question.url).href.replace(/#.*/, '');
      const pairs = require('http/fields').pairsOf(rawHeaders);
      const head = { status, statusText, url, headers: pairs, redirected: hops > 0 };
      const download = question.method === 'HEAD' ? void message.resume() : downloadOf(message, question.signal);
      return require('fetch/response').networkResponse(head, download ?? null);
    }
    message.resume();
    if (question.redirect === 'error') throw failure(new Error('unexpected redirect'));
    if (hops === MOST_REDIRECTS) throw failure(new Error('redirect count exceeded'));
    question = redirected(question, status, headers.location);
  }
}

module.exports = { isForOwnServer, fetchFromOwnServer };
