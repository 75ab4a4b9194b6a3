// `sim.load` on real Node, and the fence that keeps a script's connections to its own servers.
/* global SETUP */
/* exported makeServers */

/**
 * Runs on a thread of its own. Nothing that the server does can hold a request back, so each is timed from its start.
 * @param {(message: object) => void} post
 * @returns {(load: {target: object, rate: number, routes: any[]}) => void}
 */
function outsideClient(post) {
  const http = require('node:http');
  const agent = new http.Agent({ keepAlive: true, timeout: 4000, maxFreeSockets: Infinity });

  function send(target, { label, method, path, headers, body }) {
    const began = performance.now();
    const end = () => post({ label, ms: performance.now() - began });
    const request = http.request({ ...target, agent, method, path, headers }, (answer) => answer.resume().on('close', end));
    request.on('error', (error) => error.code === 'ECONNREFUSED' || request.res || end()).end(body);
  }

  return ({ target, rate, routes }) => {
    const total = routes.reduce((sum, route) => sum + route.share, 0);
    const gap = () => (-Math.log1p(-Math.random()) * 1000) / rate;
    let due = performance.now() + gap();
    (function sendAllDue() {
      for (; due <= performance.now(); due += gap()) {
        let left = Math.random() * total;
        send(target, routes.find((route) => (left -= route.share) < 0) ?? routes[0]);
      }
      if (rate > 0) setTimeout(sendAllDue, due - performance.now());
    })();
  };
}

/** The model has checked it. @param {[string, any]} entry */
function routeFrom([label, given]) {
  const { share = 1, headers = {}, body } = typeof given === 'object' ? given : { share: given };
  const [path, method = 'GET'] = label.split(/ +/).reverse();
  const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
  const content = isRaw ? body : JSON.stringify(body);
  const fields = {
    ...(!isRaw && { 'content-type': 'application/json' }),
    ...(Symbol.iterator in headers ? Object.fromEntries(headers) : headers),
    ...(content !== undefined && { 'content-length': Buffer.byteLength(content) }),
  };
  return { label, share, method, path, headers: fields, body: content };
}

/**
 * @param {import('./sim.js').Platform} platform
 * @param {(metric: string, name: string, value: number) => void} measure
 * @param {(what: string) => never} refuse
 * @returns {{load: Function, isOwn: (url: string) => boolean}}
 */
function makeServers(platform, measure, refuse) {
  const net = require('node:net');
  const { listen } = net.Server.prototype;
  const { connect } = net.Socket.prototype;
  const isLoopback = (name) => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1?\]?)$/.test(name || 'localhost');
  /** The servers of this thread that have listened, by port or path. */
  const servers = new Map();
  const loads = new Set();
  const spawn = () => platform.spawn(outsideClient.toString(), ({ label, ms }) => measure('request.latency', label, ms));
  let outside = SETUP.expectsLoad && platform.isMain ? spawn() : undefined;

  function startLoads() {
    for (const load of loads) {
      const server = load.server instanceof net.Server ? load.server : servers.get(`${load.server}`);
      if (!server?.listening || !loads.delete(load)) continue;
      const at = server.address();
      const host = ['::', '0.0.0.0'].includes(at.address) ? '127.0.0.1' : at.address;
      const routes = Object.entries(load.routes ?? { 'GET /': 1 }).map(routeFrom);
      (outside ??= spawn()).post({ target: at.port ? { host, port: at.port } : { socketPath: at }, rate: load.rate, routes });
    }
  }

  net.Server.prototype.listen = function (...values) {
    this.prependOnceListener('listening', () => startLoads(servers.set(`${this.address().port ?? this.address()}`, this)));
    return listen.apply(this, values);
  };
  net.Socket.prototype.connect = function (...values) {
    const [{ host, port, path }] = Array.isArray(values[0]) ? values[0] : net._normalizeArgs(values);
    const isKnown = servers.has(`${path || port}`) || `${port}` === new URL(SETUP.base).port;
    if (!isKnown || !isLoopback(host)) refuse(`a connection to ${path || `${host ?? 'localhost'}:${port}`}, which is no server of this thread,`);
    return connect.apply(this, values);
  };
  process.on('beforeExit', () => loads.size > 0 && refuse('sim.load on a server that this thread has not started'));

  return {
    load: (server, { rate, routes }) => startLoads(loads.add({ server, rate, routes })),
    isOwn(url) {
      const [, name, port] = /^http:\/\/([^/]+):(\d+)/.exec(url) ?? [];
      return servers.has(port) && isLoopback(name);
    },
  };
}
