// `Request` (Fetch, "Request class").
'use strict';
const host = require('host');
const { defineFace, faceOf, stateOf } = require('webidl');
const { Headers, TOKEN } = require('fetch/headers');
const { setBody, cloneBody, BODY_GETTERS, BODY_READERS } = require('fetch/body');

/** The options that are only kept, each with its default and then the other values that it may have. */
const CHOICES = {
  mode: ['cors', 'no-cors', 'same-origin'],
  credentials: ['same-origin', 'omit', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'error', 'manual'],
};
const DEFAULTS = {
  method: 'GET', mode: 'cors', credentials: 'same-origin', cache: 'default', redirect: 'follow', integrity: '',
  referrer: 'about:client', referrerPolicy: '', keepalive: false,
};

/** A request as the transport sees it: the fields of `DEFAULTS`, and these. */
class Question {
  /** As it was given to `fetch`, so perhaps a route's bare path. */
  url = '';
  /** @type {Headers} */
  headers;
  /** Its `data` is all of it if that is known; `drain` reads any. @type {?import('./body').Body} */
  body = null;
  /** @type {AbortSignal | undefined} */
  signal;
}

/** @param {unknown} url @returns {string} */
function absolute(url) {
  try {
    return new (require('url').URL)(`${url}`, host.isNode ? undefined : require('browser/location').location.href).href;
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${url}`, { cause });
  }
}

/** @param {unknown} given @returns {string} */
function methodOf(given) {
  const method = `${given}`;
  if (!TOKEN.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(get|head|post|put|delete|options)$/i.test(method) ? method.toUpperCase() : method;
}

/**
 * Checks the arguments of `fetch` or of `new Request`.
 * @param {RequestInfo | URL} input @param {RequestInit} [given]
 */
function questionOf(input, given) {
  const earlier = input instanceof Request ? stateOf(input) : undefined;
  const question = Object.assign(new Question(), DEFAULTS, earlier ?? { url: `${input}` });
  const options = given ?? {};
  question.face = question.ownSignal = undefined;
  question.headers = new Headers(options.headers ?? earlier?.headers);
  if (given == null && !earlier) return question;
  for (const name of Object.keys(DEFAULTS)) {
    if (options[name] === undefined) continue;
    question[name] = name === 'keepalive' ? !!options[name] : `${options[name]}`;
    if (CHOICES[name]?.includes(question[name]) === false)
      throw new TypeError(`'${options[name]}' is no valid ${name}`);
  }
  question.method = methodOf(question.method);
  if (options.signal !== undefined) question.signal = options.signal ?? undefined;
  if (question.signal && typeof question.signal.aborted !== 'boolean')
    throw new TypeError('`signal` must be an AbortSignal');
  if ((options.body ?? question.body) != null && ['GET', 'HEAD'].includes(question.method)) {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (options.body != null) {
    setBody(question, options.body);
    if (question.body.data === undefined && options.duplex !== 'half') {
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    }
  } else if (earlier?.body) {
    if (earlier.body.isUnusable) throw new TypeError('Cannot construct a Request with one that has already been used.');
    question.body = earlier.body.handOver();
  }
  return question;
}

const field = (name) => [name, (question) => question[name]];
const Request = defineFace('Request', {
  of: Question,
  make(input, options) {
    const question = questionOf(input, options);
    return Object.assign(question, { url: absolute(question.url) });
  },
  getters: {
    ...Object.fromEntries(['url', 'headers', ...Object.keys(DEFAULTS)].map(field)),
    destination: () => '',
    duplex: () => 'half',
    isReloadNavigation: () => false,
    isHistoryNavigation: () => false,
    signal: (question) =>
      (question.ownSignal ??= require('abort').AbortSignal.any(question.signal ? [question.signal] : [])),
    ...BODY_GETTERS,
  },
  promises: BODY_READERS,
  methods: {
    clone: (question) => faceOf(Object.assign(new Question(), question, {
      face: undefined, ownSignal: undefined, headers: new Headers(question.headers), body: cloneBody(question.body),
    })),
  },
});

module.exports = { Request, questionOf, absolute };
