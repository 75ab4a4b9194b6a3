// The body of a request or a response (Fetch, "Body mixin"). It becomes a stream only if a script asks for one.
'use strict';
const host = require('host');
const { faceOf, stateOf } = require('webidl');

/**
 * What the network delivers. Each `read` is answered once: with an error, or with a chunk or none and whether that is
 * the end. `cancel` gives up the rest. When `signal` aborts, the body fails and cancels by itself.
 * @typedef {object} Download
 * @property {(answer: (error: unknown, chunk?: string | Uint8Array, isLast?: boolean) => void,
 *   isForStream?: boolean) => void} read
 * @property {(reason: unknown) => void} cancel
 * @property {AbortSignal} [signal]
 */

/** The microtasks that Node's `fetch` library takes for a body that it has at hand (recorded). */
const HOPS =
  Number(host.name.slice('node'.length)) < 24 ? { none: 2, data: 7, stream: 6 } : { none: 0, data: 2, stream: 2 };

const bytesOf = (chunk) => (typeof chunk === 'string' ? require('encoding').encode(chunk) : chunk);
/** @param {(string | Uint8Array)[]} chunks @returns {Uint8Array} a new one */
const allBytes = (chunks) => require('blob').joined(chunks.map(bytesOf));
const allText = (chunks) => (chunks.length === 1 && typeof chunks[0] === 'string'
  ? chunks[0].toWellFormed()
  : require('encoding').decode(allBytes(chunks))).replace(/^\ufeff/, '');

class Body {
  /** All of it, if that is known and no stream has been made. @type {string | Uint8Array | undefined} */
  data;
  /** @type {Download | undefined} */
  #download;
  /** @type {import('../web-streams/readable').Readable | undefined} */
  #stream;
  #isRead = false;

  /** @param {{data?: string | Uint8Array, download?: Download, stream?: object}} from one of them */
  constructor({ data, download, stream }) {
    this.data = data;
    this.#download = download;
    this.#stream = stream;
  }

  get isUsed() { return this.#isRead || !!this.#stream?.isDisturbed; }
  get isUnusable() { return this.isUsed || !!this.#stream?.reader; }

  get stream() {
    if (this.#stream) return this.#stream;
    require('web-streams');
    const download = this.#download ?? { read: (answer) => answer(null, this.data, true), cancel() {} };
    const pull = () => new host.Promise((pulled) => download.read((error, chunk, isLast) => {
      if (error) return feed.fail(error);
      if (chunk?.length) feed.enqueue(allBytes([chunk]));
      if (isLast) feed.close();
      if (isLast) forget?.();
      if (feed.stream.state === 'closed' && feed.request) feed.respond(0);
      // Nothing was enqueued, so nothing else would ask again.
      return pulled(chunk?.length || isLast ? undefined : pull());
    }, true));
    const cancel = (reason) => void (forget?.(), download.cancel(reason));
    const feed = new (require('web-streams/bytes').ByteFeed)({ pull, cancel });
    this.#stream = feed.start();
    const forget = this.#isRead ? undefined : this.#watchSignal((reason) => feed.fail(reason));
    if (this.#isRead) this.#lock().isDisturbed = true;
    return this.#stream;
  }

  #lock() { return new (require('web-streams/readable').Reader)(this.#stream).stream; }

  /** @param {(reason: unknown) => void} fail @returns {(() => void) | undefined} what stops watching */
  #watchSignal(fail) {
    const signal = this.#download?.signal;
    const abort = () => {
      this.#download.cancel(signal.reason);
      fail(signal.reason);
    };
    if (signal?.aborted) return abort();
    // A browser's request has a signal of its own, which depends on the given one (Fetch, "new Request").
    return signal && require('abort').whenAborted(signal, abort, !host.isNode);
  }

  /**
   * Reads it all. @param {(chunk: string | Uint8Array) => void} take @param {() => void} end
   * @param {(error: unknown) => void} fail
   */
  drain(take, end, fail) {
    this.#isRead = true;
    if (this.#stream) {
      const { reader } = this.#lock();
      const chunk = (bytes) => {
        if (!(bytes instanceof Uint8Array)) return fail(new TypeError('Received non-Uint8Array chunk'));
        take(bytes);
        return host.queueMicrotask(next);
      };
      const next = () => reader.read({ chunk, close: end, fail });
      next();
    } else if (this.#download) {
      const forget = this.#watchSignal(fail);
      const answer = (error, chunk, isLast) => {
        if (error || isLast) forget?.();
        if (error) return fail(error);
        if (chunk !== undefined) take(chunk);
        return isLast ? end() : this.#download.read(answer);
      };
      if (!this.#download.signal?.aborted) this.#download.read(answer);
    } else {
      take(this.data);
      end();
    }
  }

  /** Has `finish` called when the host would, once all has been read. @param {() => void} finish */
  conclude(finish) {
    if (this.#download && !this.#stream) finish();
    else if (host.isNode) require('blob').afterMicrotasks(this.#stream ? HOPS.stream - 1 : HOPS.data, finish);
    else host.queueTask('networking', host.site(), finish);
  }

  /** @returns {Body} */
  clone() {
    if (this.data !== undefined && !this.#stream) return new Body({ data: this.data });
    const [own, stream] = require('web-streams/tee').tee(this.stream);
    this.#stream = own;
    return new Body({ stream });
  }

  /** Gives it to another request, and counts as used. @returns {Body} */
  handOver() {
    const heir = new Body({ data: this.data, download: this.#download, stream: this.#stream });
    [this.#isRead, this.#stream] = [true, undefined];
    return heir;
  }
}

/** Fetch, "extract a body". @param {BodyInit} given @returns {[Body, string?]} with its type, if it has one */
function extract(given) {
  if (typeof given !== 'object') return [new Body({ data: `${given}` }), 'text/plain;charset=UTF-8'];
  const blob = require('blob');
  const bytes = blob.copyOfBytes(given);
  if (bytes) return [new Body({ data: bytes })];
  if (given instanceof blob.Blob) return [new Body({ data: blob.bytesOf(given) }), given.type];
  switch (given[Symbol.toStringTag]) {
    case 'URLSearchParams':
      return [new Body({ data: `${given}` }), 'application/x-www-form-urlencoded;charset=UTF-8'];
    case 'FormData': {
      const [data, type] = require('fetch/form-data').encodeForm(given);
      return [new Body({ data }), type];
    }
    case 'ReadableStream': {
      const body = new Body({ stream: stateOf(given) });
      if (body.isUnusable) throw new TypeError('Response body object should not be disturbed or locked');
      return [body];
    }
    default:
      if (!host.isNode || !given[Symbol.asyncIterator]) return extract(`${given}`);
      require('web-streams');
      return [new Body({ stream: require('web-streams/iteration').fromIterable(asBytes(given)) })];
  }
}

/** @param {AsyncIterable<string | Uint8Array>} chunks */
async function* asBytes(chunks) {
  for await (const chunk of chunks) yield allBytes([chunk]);
}

/** Sets the body of a request or a response, and its type if none is set. @param {{headers: Headers}} message */
function setBody(message, given) {
  const [body, type] = extract(given);
  message.body = body;
  if (type && !message.headers.has('content-type')) message.headers.set('content-type', type);
}

/** @param {(chunks: (string | Uint8Array)[], type: string) => unknown} convert */
const consuming = (convert) => ({ body, headers }) => new host.Promise((resolve, reject) => {
  if (body?.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
  const chunks = [];
  const finish = () => {
    try {
      resolve(convert(chunks, headers));
    } catch (error) {
      reject(error);
    }
  };
  if (body) body.drain((chunk) => chunks.push(chunk), () => body.conclude(finish), reject);
  else require('blob').afterMicrotasks(host.isNode ? HOPS.none : 0, finish);
});

function parseForm(chunks, headers) {
  const type = headers.get('content-type') ?? '';
  if (/^multipart\/form-data/i.test(type)) require('errors').unmodelled('reading a multipart body with `formData()`');
  if (!/^application\/x-www-form-urlencoded/i.test(type)) throw new TypeError('The body is not of the type of a form');
  const form = new (require('fetch/form-data').FormData)();
  for (const entry of new (require('url').URLSearchParams)(allText(chunks))) form.append(...entry);
  return form;
}

/** The members that `Request` and `Response` share, for `defineFace`. */
const BODY_GETTERS = { body: ({ body }) => body && faceOf(body.stream), bodyUsed: ({ body }) => !!body?.isUsed };
const BODY_READERS = {
  text: consuming(allText),
  json(message) {
    // Made now, so that its stack has the script's line.
    const empty = new SyntaxError('Unexpected end of JSON input');
    return consuming((chunks) => {
      const text = allText(chunks);
      if (text === '') throw empty;
      return JSON.parse(text);
    })(message);
  },
  bytes: consuming(allBytes),
  arrayBuffer: consuming((chunks) => allBytes(chunks).buffer),
  blob: consuming((chunks, headers) => new (require('blob').Blob)(chunks, { type: headers.get('content-type') ?? '' })),
  formData: consuming(parseForm),
};

/** @param {?Body} body @returns {?Body} */
function cloneBody(body) {
  if (body?.isUnusable) throw new TypeError('clone: Body has already been consumed.');
  return body && body.clone();
}

module.exports = { Body, setBody, cloneBody, BODY_GETTERS, BODY_READERS };
