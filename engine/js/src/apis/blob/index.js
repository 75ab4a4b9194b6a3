// `Blob` and `File` (File API).
'use strict';
const host = require('host');
const { wrongType, coded } = require('errors');
const { defineFace, faceOf, stateOf, completeClass } = require('webidl');
const { encode, decode } = require('encoding');

/** A copy of a buffer's or a view's bytes. @param {unknown} data @returns {Uint8Array | undefined} */
function copyOfBytes(data) {
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice(0));
  if (!ArrayBuffer.isView(data)) return undefined;
  return new Uint8Array(data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength));
}

/** @param {Uint8Array[]} parts @returns {Uint8Array} */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Calls `then` after so many microtasks. @param {number} hops @param {() => void} then */
function afterMicrotasks(hops, then) {
  if (hops <= 0) then();
  else host.queueMicrotask(() => afterMicrotasks(hops - 1, then));
}

class Contents {
  /** @param {Uint8Array[]} parts @param {unknown} [type] */
  constructor(parts, type = '') {
    this.parts = parts.filter((part) => part.length);
    this.size = parts.reduce((sum, part) => sum + part.length, 0);
    this.type = /^[ -~]*$/.test(`${type}`) ? `${type}`.toLowerCase() : '';
  }

  get bytes() { return joined(this.parts); }

  /** A page asks another process; Node takes a microtask for each part (recorded). @param {Function} convert */
  read(convert) {
    return new host.Promise((resolve) => {
      const finish = () => resolve(convert(this.bytes));
      if (host.isNode) afterMicrotasks(this.parts.length + 1, finish);
      else host.queueTask('dom', host.site(), finish);
    });
  }

  /** Node gives a chunk for each part, and a page one in all. */
  stream() {
    require('web-streams');
    const parts = host.isNode ? this.parts.map((part) => part.slice()).reverse() : this.size ? [this.bytes] : [];
    const pull = (feed) => {
      if (parts.length) return feed.enqueue(parts.pop());
      const end = () => {
        feed.close();
        if (feed.request) feed.respond(0);
      };
      return host.isNode ? host.queueMicrotask(end) : host.queueTask('dom', host.site(), end);
    };
    return new (require('web-streams/bytes').ByteFeed)({ pull }).start();
  }
}

/** @param {Iterable<unknown>} sources @param {BlobPropertyBag} [options] @returns {Contents} */
function contentsOf(sources = [], options = undefined) {
  if (typeof sources !== 'object' || !sources?.[Symbol.iterator]) throw wrongType('sources', 'a sequence', sources);
  if (options != null && options !== Object(options)) throw wrongType('options', 'a dictionary', options);
  const { endings = 'transparent', type } = options ?? {};
  if (!['transparent', 'native'].includes(`${endings}`)) {
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The property 'options.endings' is invalid. Received '${endings}'`);
  }
  const text = (source) => encode(`${endings}` === 'native' ? `${source}`.replace(/\r\n?/g, '\n') : `${source}`);
  const partsOf = (source) => (source instanceof Blob ? stateOf(source).parts : [copyOfBytes(source) ?? text(source)]);
  return new Contents([...sources].flatMap(partsOf), type);
}

const Blob = defineFace('Blob', {
  of: Contents,
  make: contentsOf,
  cloned: ({ face, type }, isTransferred) => !isTransferred && (face instanceof File
    ? new File([face], face.name, { type, lastModified: face.lastModified })
    : new Blob([face], { type })),
  getters: { size: (blob) => blob.size, type: (blob) => blob.type },
  methods: {
    slice(blob, start = 0, end = blob.size, type = '') {
      const place = (at) => Math.min(blob.size, Math.max(0, at < 0 ? blob.size + at : at));
      let [from, to] = [start, end].map((at) => place(Math.round(at) || 0));
      const cut = (part) => {
        const piece = part.subarray(Math.max(0, from), Math.max(0, to));
        [from, to] = [from - part.length, to - part.length];
        return piece;
      };
      return faceOf(new Contents(blob.parts.map(cut), type));
    },
    stream: (blob) => faceOf(blob.stream()),
  },
  promises: {
    arrayBuffer: (blob) => blob.read((bytes) => bytes.buffer),
    bytes: (blob) => blob.read((bytes) => bytes),
    text: (blob) => blob.read(decode),
  },
});

class File extends Blob {
  #name;
  #lastModified;

  /** @param {Iterable<unknown>} sources @param {string} name @param {FilePropertyBag} [options] */
  constructor(sources, name, options = undefined) {
    if (arguments.length < 2) {
      throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "fileBits" and "fileName" arguments must be specified');
    }
    super(sources, options);
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }

  get name() { return this.#name; }
  get lastModified() { return this.#lastModified; }
  get [Symbol.toStringTag]() { return 'File'; }
}
completeClass(File);

/** What a blob holds, at once. @param {Blob} blob @returns {Uint8Array} */
const bytesOf = (blob) => stateOf(blob).bytes;

module.exports = { Blob, File, bytesOf, copyOfBytes, joined, afterMicrotasks };
