// `Response` (Fetch, "Response class").
'use strict';
const host = require('host');
const { defineFace, faceOf } = require('webidl');
const { Headers, freeze, copyOfHeaders } = require('fetch/headers');
const { Body, setBody, cloneBody, BODY_GETTERS, BODY_READERS } = require('fetch/body');

const WITHOUT_BODY = [101, 103, 204, 205, 304];

class Answer {
  type = 'default';
  url = '';
  redirected = false;
  status = 200;
  statusText = '';
  /** @type {Headers} */
  headers;
  /** @type {?Body} */
  body = null;
}

/** @param {Partial<Answer>} fields @returns {Response} */
const responseWith = (fields) => faceOf(Object.assign(new Answer(), fields));

/** @param {?BodyInit} body @param {ResponseInit} [options] @returns {Answer} */
function answerOf(body = null, options = undefined) {
  const { status: given = 200, statusText = '', headers } = options ?? {};
  const status = Math.trunc(given);
  if (!(status >= 200 && status <= 599)) throw new RangeError('The status must be in the range of 200 to 599.');
  if (/[\r\n]/.test(statusText)) throw new TypeError('Invalid statusText');
  const answer = Object.assign(new Answer(), { status, statusText: `${statusText}`, headers: new Headers(headers) });
  if (body !== null && WITHOUT_BODY.includes(status)) throw new TypeError(`A response of ${status} cannot have a body`);
  if (body !== null) setBody(answer, body);
  return answer;
}

const field = (name) => [name, (answer) => answer[name]];
const Response = defineFace('Response', {
  of: Answer,
  make: answerOf,
  getters: {
    ...Object.fromEntries(['status', 'statusText', 'headers'].map(field)),
    ...BODY_GETTERS,
    ok: ({ status }) => status >= 200 && status < 300,
    ...Object.fromEntries(['redirected', 'type', 'url'].map(field)),
  },
  promises: BODY_READERS,
  methods: {
    clone: (answer) =>
      responseWith({
        ...answer,
        face: undefined,
        headers: copyOfHeaders(answer.headers),
        body: cloneBody(answer.body),
      }),
  },
});

Object.assign(Response, {
  error: () => responseWith({ type: 'error', status: 0, headers: freeze(new Headers()) }),
  json(data, options) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = new Headers(options?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: options?.status, statusText: options?.statusText, headers });
  },
  redirect(url, status = 302) {
    const location = require('fetch/request').absolute(url);
    if (![301, 302, 303, 307, 308].includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return responseWith({ status, headers: freeze(new Headers({ location })) });
  },
});

/**
 * What `fetch` resolves with.
 * @param {{status: number, statusText: string, url: string, headers?: HeadersInit, redirected?: boolean}} head
 * @param {?import('./body').Download} download `null` if no body can follow, as for HEAD
 * @returns {Response}
 */
function networkResponse(head, download) {
  const body = download && !(host.isNode && WITHOUT_BODY.includes(head.status)) ? new Body({ download }) : null;
  return responseWith({ ...head, type: 'basic', headers: freeze(new Headers(head.headers)), body });
}

module.exports = { Response, networkResponse };
