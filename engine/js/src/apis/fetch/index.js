// `fetch` and `Response`. Answers come from `sim.route`; no socket is opened.
'use strict';
const host = require('host');
const { refuseMembers } = require('errors');

class Headers {
  #values = new Map();

  constructor(given = []) {
    for (const [name, value] of Symbol.iterator in given ? given : Object.entries(given)) this.append(name, value);
  }

  append(name, value) {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }

  set(name, value) {
    this.#values.set(name.toLowerCase(), String(value));
  }

  get(name) {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name) {
    return this.#values.has(name.toLowerCase());
  }

  delete(name) {
    this.#values.delete(name.toLowerCase());
  }

  [Symbol.iterator]() {
    return this.#values.entries();
  }
}

/** @type {WeakMap<Response, {number: number, signal?: AbortSignal}>} */
const fetches = new WeakMap();

/**
 * A promise that `start` settles, unless the signal rejects it first.
 * @param {AbortSignal | undefined} signal
 * @param {(finish: (make: () => unknown) => void) => number | undefined} start gives the fetch's number
 */
function abortable(signal, start) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw signal.reason;
    let forget;
    const number = start((make) => {
      forget?.();
      try {
        resolve(make());
      } catch (error) {
        reject(error);
      }
    });
    const cancel = () => {
      host.abortFetch(number);
      reject(signal.reason);
    };
    // A browser's request has a signal of its own, which depends on the given one (Fetch, "new Request").
    forget = signal && require('abort').whenAborted(signal, cancel, !host.isNode);
  });
}

class Response {
  #body;
  #used = false;

  constructor(body = '', { status = 200, statusText = '', headers } = {}) {
    this.#body = String(body ?? '');
    Object.assign(this, {
      status,
      statusText,
      ok: status >= 200 && status < 300,
      url: '',
      redirected: false,
      headers: new Headers(headers),
    });
  }

  static json(data, options) {
    return new Response(JSON.stringify(data), options);
  }

  get bodyUsed() {
    return this.#used;
  }

  /** @param {(body: string) => unknown} convert */
  #read(convert) {
    if (this.#used) return Promise.reject(new TypeError('Body is unusable: Body has already been read'));
    this.#used = true;
    const { number = Infinity, signal } = fetches.get(this) ?? {};
    return abortable(signal, (finish) => {
      host.readBody(number, host.site(), () => finish(() => convert(this.#body)));
      return number;
    });
  }

  text() {
    return this.#read(String);
  }

  json() {
    // Made now, so that its stack has the script's line.
    const empty = this.#body === '' && new SyntaxError('Unexpected end of JSON input');
    return this.#read((body) => {
      if (empty) throw empty;
      return JSON.parse(body);
    });
  }

  arrayBuffer() {
    return this.#read((body) => require('encoding').encode(body).buffer);
  }

  clone() {
    return Object.assign(new Response(this.#body, this), { url: this.url });
  }
}
refuseMembers('Response', Response.prototype, 'body blob bytes formData');

/** Whether a request takes the HTTP cache's lock (recorded in Chromium). @param {RequestInit} options */
function usesCache({ method = 'GET', cache, headers }) {
  const given = new Headers(headers ?? []);
  const bypasses = ['cache-control', 'pragma'].some((name) => given.get(name)?.includes('no-cache'));
  return String(method).toUpperCase() === 'GET' && cache !== 'no-store' && cache !== 'reload' && !bypasses;
}

/** @param {string | URL} resource @param {{signal?: AbortSignal}} [options] @returns {Promise<Response>} */
function fetch(resource, options) {
  const signal = options?.signal ?? undefined;
  return abortable(signal, (finish) => {
    const url = String(resource);
    const number = host.fetch(url, usesCache(options ?? {}), host.site(), (status, body) => finish(() => {
      const response = Object.assign(new Response(body, { status, statusText: status === 200 ? 'OK' : '' }), { url });
      fetches.set(response, { number, signal });
      return response;
    }));
    return number;
  });
}

module.exports = { fetch, Response, Headers };
