// `Hash` and `Hmac`: real bytes, at their cost on the loop's thread.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { knownEncoding } = require('buffer/codecs');
const { bytesIn } = require('encoding');
const { coded, wrongType, unmodelled } = require('errors');
const { needType, refuseOptions } = require('util/checks');

/** Each algorithm's length in bytes, and the setting for its cost. */
const ALGORITHMS = {
  md5: [16, 'md5_mb_ms'],
  sha1: [20, 'sha1_mb_ms'],
  sha224: [28, 'sha256_mb_ms'],
  sha256: [32, 'sha256_mb_ms'],
  sha384: [48, 'sha512_mb_ms'],
  sha512: [64, 'sha512_mb_ms'],
};
/** Those that only real Node has. */
const OTHERS = /^(sha3|shake|sha512.+|blake2|r(ipe)?md|sm3|md5sha1|ssl3|id)/;
const STREAM_MEMBER = /^(on|once|addListener|emit|pipe|end|write|read|setEncoding|_\w+ableState|(writ|read)able)$/;
const NOTHING = new Uint8Array(0);

/** @param {string} given @param {() => Error} fault for a name that Node does not know either @returns {string} */
function algorithmOf(given, fault) {
  const name = given.toLowerCase().replace(/^rsa-|withrsaencryption$/, '').replace(/^sha2?-/, 'sha');
  if (Object.hasOwn(ALGORITHMS, name)) return name;
  throw OTHERS.test(name) ? unmodelled(`the hash \`${given}\``) : fault();
}

/** @param {string} given @returns {string} */
function digestOf(given, name = 'digest') {
  const fault = () => coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${given}`);
  return algorithmOf(needType(given, name, 'string'), fault);
}

class KeyObject {
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = Buffer.from(bytes);
  }

  get type() { return 'secret'; }
  get symmetricKeySize() { return this.#bytes.length; }
  get [Symbol.toStringTag]() { return 'KeyObject'; }
  equals(other) { return this.#bytes.equals(other.export()); }

  export(options) {
    return options?.format === 'jwk' ? { kty: 'oct', k: this.#bytes.toString('base64url') } : Buffer.from(this.#bytes);
  }
}

/** @param {unknown} data @param {string} name @param {string} [encoding] @returns {Uint8Array} */
function needData(data, name, encoding) {
  if (data instanceof KeyObject) return data.export();
  const bytes = typeof data === 'string' ? Buffer.from(data, knownEncoding(encoding)) : bytesIn(data);
  if (bytes) return bytes;
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

/** @param {ArrayBuffer} bytes @param {string} [encoding] @returns {Buffer | string} */
const encoded = (bytes, encoding) =>
  (knownEncoding(encoding) ? Buffer.from(bytes).toString(encoding) : Buffer.from(bytes));

/** @typedef {{algorithm: string, state?: ArrayBuffer, key?: Buffer, parts?: Buffer[], isDone?: boolean}} Progress */
/** @type {WeakMap<object, Progress>} */
const progresses = new WeakMap();

/** @param {object} hash @returns {Progress} */
function unfinished(hash) {
  if (progresses.get(hash).isDone) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return progresses.get(hash);
}

/** Few scripts use a hash as the stream that it is, so it becomes one only when it lacks a member. */
function streamOnDemand(prototype) {
  const base = Object.create(Object.prototype);
  const becomeStream = (member) => {
    if (Object.hasOwn(base, '_transform') || !STREAM_MEMBER.test(String(member))) return;
    const { Transform } = require('stream').api;
    Object.setPrototypeOf(base, Transform.prototype);
    base._transform = function (chunk, encoding, done) {
      this.update(chunk, encoding);
      done();
    };
    base._flush = function (done) {
      done(null, this.digest());
    };
    for (const name of Object.keys(new Transform())) {
      const set = function (value) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      };
      const get = function () {
        if (!progresses.has(this)) return undefined;
        set.call(this, undefined);
        Transform.call(this);
        return this[name];
      };
      Object.defineProperty(base, name, { get, set });
    }
  };
  Object.setPrototypeOf(prototype, host.watchMisses(base, becomeStream));
}

/** @param {string} algorithm @param {object} [options] */
function Hash(algorithm, options) {
  if (!new.target) return new Hash(algorithm, options);
  refuseOptions('crypto.createHash', options, 'outputLength');
  const fault = () => new Error('Digest method not supported');
  const name = algorithmOf(needType(algorithm, 'algorithm', 'string'), fault);
  progresses.set(this, { algorithm: name, state: NOTHING.buffer });
}

/** @param {string} algorithm @param {unknown} key @param {{encoding?: string}} [options] */
function Hmac(algorithm, key, options) {
  if (!new.target) return new Hmac(algorithm, key, options);
  const name = digestOf(algorithm, 'hmac');
  progresses.set(this, { algorithm: name, key: Buffer.from(needData(key, 'key', options?.encoding)), parts: [] });
}

/** @param {unknown} data @param {string} [encoding] */
function update(data, encoding) {
  const [progress, bytes] = [unfinished(this), needData(data, 'data', encoding)];
  host.computeForHost((bytes.length / 1e6) * host.settings[ALGORITHMS[progress.algorithm][1]]);
  if (progress.key) progress.parts.push(Buffer.from(bytes));
  else progress.state = host.advanceHash(progress.algorithm, progress.state, bytes, false);
  return this;
}

/** @param {string} [encoding] @returns {Buffer | string} */
function digest(encoding) {
  if (this instanceof Hmac && progresses.get(this).isDone) return encoded(new ArrayBuffer(0), encoding);
  const { algorithm, state, key, parts } = Object.assign(unfinished(this), { isDone: true });
  if (key) return encoded(host.chainHmac(algorithm, key, Buffer.concat(parts), 1), encoding);
  return encoded(host.advanceHash(algorithm, state, NOTHING, true), encoding);
}

function copy() {
  const made = new Hash(unfinished(this).algorithm);
  progresses.get(made).state = progresses.get(this).state;
  return made;
}

Object.assign(Hash.prototype, { update, digest, copy });
Object.assign(Hmac.prototype, { update, digest });
[Hash.prototype, Hmac.prototype].forEach(streamOnDemand);

module.exports = { ALGORITHMS, Hash, Hmac, KeyObject, digestOf, needData };
