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

/** @param {RequestInfo | URL} resource @param {RequestInit} [options] @returns {Promise<Response>} */
function fetch(resource, options) {
  return new Promise((resolve, reject) => {
    const question = questionOf(resource, options);
    const { url, signal } = question;
    if (signal?.aborted) throw signal.reason;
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
