// A service outside the scenario, as `http` sees it: a link whose other end answers each request from `sim.route`.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { onLoopback } = require('net/address');
const { presentScope } = require('net/basics');
const { Reader } = require('http/reader');
const { STATUS_CODES } = require('http/status');

/** @param {string} name @param {number | string} port @returns {string} */
const originOf = (name, port) =>
  `http://${name.includes(':') ? `[${name}]` : name}${Number(port) === 80 ? '' : `:${port}`}`;

/** It has the methods of a `Link`. */
class RoutedLink {
  /** @type {import('../net/link').Hearer} */
  hear = () => {};
  #scope = presentScope();
  #reader = new Reader(true, this, { maxHeaderSize: 2 ** 32, insecureHTTPParser: true });
  /** The request being written, and the task that will bring the answer to the last. */
  #head;
  #answer;

  /** @param {{address: string, port: number}} target @param {number} site */
  constructor(target, site) {
    Object.assign(this, { target, site });
    this.#tellInPoll('connected');
  }

  #tell(event, value) {
    if (this.#reader.isOpen || event === 'closed') this.#scope(() => this.hear(event, value));
  }

  #tellInPoll(event) {
    host.inPollPhase(this.site, () => this.#tell(event));
  }

  write(bytes) {
    this.#reader.feed(bytes);
    return true;
  }

  head(head) {
    this.#head = head;
    if (head.upgrades) require('errors').unmodelled('`upgrade` or `CONNECT` to a service that `sim.route` stands for');
    if (head.fields.some((field) => /^100-continue$/i.test(field))) {
      host.inPollPhase(this.site, () => this.#send('HTTP/1.1 100 Continue\r\n\r\n'));
    }
  }

  body() {}

  end() {
    const { start: method, text: path, keepsAlive } = this.#head;
    const url = path.startsWith('/') ? originOf(this.target.address, this.target.port) + path : path;
    this.#answer = host.askRoute(url, this.site, (status, body) => {
      const fields = [`Content-Length: ${Buffer.byteLength(body)}`, ...(keepsAlive ? [] : ['Connection: close'])];
      const content = method === 'HEAD' || status === 204 || status === 304 ? '' : body;
      this.#send([`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`, ...fields, '', content].join('\r\n'));
    });
  }

  fault(error) {
    throw error;
  }

  #send(text) {
    this.#tell('received', new Uint8Array(Buffer.from(text)).buffer);
  }

  shutDown() {
    this.#tellInPoll('written');
  }

  close() {
    if (this.#answer) host.cancelTask(...this.#answer);
    this.#reader.close();
    host.inClosingPhase(this.site, () => this.#tell('closed'));
  }

  rename(site) {
    this.site = site;
  }

  addresses() {
    return ['127.0.0.1', 0, this.target.address, this.target.port];
  }

  // An answer comes whole, and only the wait for one keeps the loop alive.
  read() {}

  reference() {}
}

/**
 * A server of the scenario's own comes first, and then a route. Another machine has nothing but routes.
 * @param {{address: string, port: number}} target @param {Function | undefined} lookup the script's own
 * @param {string} path @param {number} site @returns {RoutedLink | undefined}
 */
function linkIfOutside(target, lookup, path, site) {
  const own = onLoopback(target.address);
  if (own && host.isListenedTo(own, target.port)) return undefined;
  const isOutside = host.hasRoute(originOf(target.address, target.port) + path) || (!own && !lookup);
  return isOutside ? new RoutedLink(target, site) : undefined;
}

module.exports = { linkIfOutside };
