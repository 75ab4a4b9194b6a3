// `fetch`. Answers come from `sim.route`, or on Node from a server of the scenario's; no real socket is opened.
'use strict';
const host = require('host');
const { questionOf } = require('fetch/request');
const { networkResponse } = require('fetch/response');

/** Whether a request takes the HTTP cache's lock (recorded in Chromium). */
function usesCache({ method, cache, headers }) {
  const bypasses = ['cache-control', 'pragma'].some((name) => headers.get(name)?.includes('no-cache'));
  return method === 'GET' && cache !== 'no-store' && cache !== 'reload' && !bypasses;
}

/** Fetch, "scheme fetch": these need no network. @param {string} url @returns {Response} */
function localResponse(url) {
  const [, kind, base64, text] = /^data:([^,]*?)(; *base64)?,([^#]*)/i.exec(url) ?? [];
  const blob = require('url').blobs.get(url);
  if (!blob && text === undefined) {
    const cause = new Error('unknown scheme');
    throw host.isNode ? new TypeError('fetch failed', { cause }) : new TypeError('Failed to fetch');
  }
  const [{ encode }, { bytesOf, joined }] = [require('encoding'), require('blob')];
  const bytes = blob ? bytesOf(blob)
    : base64 ? Uint8Array.fromBase64(decodeURIComponent(text))
    : joined(text.split(/%([\da-f]{2})/i).map((part, at) => (at % 2 ? Uint8Array.fromHex(part) : encode(part))));
  const headers = { 'content-type': blob?.type ?? (kind || 'text/plain;charset=US-ASCII') };
  if (blob) headers['content-length'] = blob.size;
  const download = { read: (answer) => answer(null, bytes, true), cancel() {} };
  return networkResponse({ status: 200, statusText: 'OK', url, headers }, download);
}

/** @param {RequestInfo | URL} resource @param {RequestInit} [options] @returns {Promise<Response>} */
function fetch(resource, options) {
  return new Promise((resolve, reject) => {
    const question = questionOf(resource, options);
    const { url, signal } = question;
    if (signal?.aborted) throw signal.reason;
    if (host.isNode && options?.dispatcher) require('errors').unmodelled('the option `dispatcher` of `fetch`');
    if (question.integrity) require('errors').unmodelled('the option `integrity` of `fetch`');
    if (/^https?:\/\/[^/?#]+@/i.test(url)) {
      throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${url}`);
    }
    if (/^(?!https?:)[a-z][a-z\d+.-]*:/i.test(url) && !host.hasRoute(url)) {
      if (host.isNode) return void resolve(localResponse(url));
      return void host.queueTask('dom', host.site(), () => resolve(host.Promise.try(localResponse, url)));
    }
    if (host.isNode && /^http:/i.test(url) && require('http/fetch').isForOwnServer(url)) {
      return void require('http/fetch').fetchFromOwnServer(question).then(resolve, reject);
    }
    const cancel = () => host.abortFetch(number);
    const number = host.fetch(url, usesCache(question), host.site(), (status, body) => {
      forget?.();
      let rest = body;
      const read = (answer, isForStream) => {
        const chunk = rest;
        rest = undefined;
        // A stream takes what has come at once. In Node its end follows in a tick (recorded).
        if (isForStream && chunk && host.isBodyAtHand(number)) answer(null, chunk, !host.isNode);
        else host.readBody(number, host.site(), () => answer(null, chunk, true));
      };
      resolve(networkResponse({ status, statusText: status === 200 ? 'OK' : '', url }, { read, cancel, signal }));
    });
    const abort = () => {
      cancel();
      reject(signal.reason);
    };
    // A browser's request has a signal of its own, which depends on the given one (Fetch, "new Request").
    const forget = signal && require('abort').whenAborted(signal, abort, !host.isNode);
  });
}

module.exports = { fetch };
