// `node:crypto`: hashes, keys derived on the pool, and random bytes.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { bytesIn } = require('encoding');
const { coded, needFunction, standIn, wrongType } = require('errors');
const { needInteger, outOfRange } = require('util/checks');
const { blocking, bothForms, withCallback } = require('pool');
const { ALGORITHMS, Hash, Hmac, KeyObject, digestOf, needData } = require('crypto/hashes');
const { crypto: webcrypto, seededBytes } = require('crypto/web');

const LARGEST = 2 ** 31 - 1;
/** Each key that was really derived, by its inputs. @type {Map<string, Buffer>} */
const realKeys = new Map();
let roundsLeft = host.settings.real_pbkdf2_rounds;

/** PBKDF2 (RFC 8018, 5.2). @returns {Buffer} */
function derive(algorithm, password, salt, rounds, length) {
  const block = (_, nth) => {
    const message = Buffer.concat([salt], salt.length + 4);
    message.writeUInt32BE(nth + 1, salt.length);
    return new Uint8Array(host.chainHmac(algorithm, password, message, rounds));
  };
  return Buffer.concat(Array.from({ length: Math.ceil(length / ALGORITHMS[algorithm][0]) }, block), length);
}

/** Bytes that are equal for equal inputs. @param {string} inputs @param {number} length @returns {Buffer} */
const standInKey = (inputs, length) => derive('sha256', Buffer.from(inputs), Buffer.alloc(0), 1, length);

/** An arrow function with no second parameter cannot see a result. @param {unknown} callback @returns {boolean} */
const ignoresResult = (callback) =>
  typeof callback === 'function' && /^(async )?(\(\w*\)|\w+) ?=>/.test(Function.prototype.toString.call(callback));

/** A real key takes real time, so a run derives only so many, and none that is not wanted. */
function pbkdf2(isWanted, password, salt, rounds, length, digest) {
  const algorithm = digestOf(digest);
  const [secret, spice] = [needData(password, 'password'), needData(salt, 'salt')].map((bytes) => Buffer.from(bytes));
  const [size] = ALGORITHMS[algorithm];
  const blocks = Math.ceil(needInteger(length, 'keylen', 0, LARGEST) / size);
  const total = blocks * needInteger(rounds, 'iterations', 1, LARGEST);
  const work = ['pbkdf2', total, Number(size > 32)];
  if (!isWanted) return { work };
  const inputs = [algorithm, secret.toHex(), spice.toHex(), rounds, length].join();
  if (!realKeys.has(inputs) && total <= roundsLeft) {
    roundsLeft -= total;
    realKeys.set(inputs, derive(algorithm, secret, spice, rounds, length));
  }
  if (!realKeys.has(inputs))
    standIn('`pbkdf2` gave keys that are not real, once the run had computed `host.real_pbkdf2_rounds` rounds');
  const key = realKeys.get(inputs) ?? standInKey(inputs, length);
  return { work, result: () => Buffer.from(key) };
}

function scrypt(password, salt, length, options = {}) {
  const { cost = 16384, blockSize = 8, parallelization = 1, N = cost, r = blockSize, p = parallelization } = options;
  const inputs = [needData(password, 'password').toHex(), needData(salt, 'salt').toHex(), N, r, p].join();
  needInteger(length, 'keylen', 0, LARGEST);
  if (N < 2 || N & (N - 1) || 128 * r * (N + p + 2) > (options.maxmem ?? 32 * 2 ** 20))
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
  standIn('`scrypt` gave keys that are equal for equal inputs but not real');
  return { work: ['scrypt', N * r * p], result: () => standInKey(inputs, length) };
}

/** @param {number} count of random bytes @returns {number} ms */
const costOf = (count) => (count / 1e6) * host.settings.random_mb_ms;

/**
 * Fills a part of `target`, on the pool if there is a callback. Nothing to fill answers at once.
 * @template T @param {T} target @param {number} offset @param {number} [size] @param {Function} [callback]
 */
function fill(target, offset, size, callback) {
  const [all, unit] = [bytesIn(target), target?.BYTES_PER_ELEMENT ?? 1];
  if (!all) throw wrongType('buf', 'an instance of ArrayBuffer or ArrayBufferView', target);
  const start = needInteger(offset, 'offset', 0, all.length / unit) * unit;
  const room = all.length - start;
  const count = size === undefined ? room : needInteger(size, 'size', 0, room / unit) * unit;
  const result = () => {
    all.set(seededBytes(count), start);
    return target;
  };
  if (!callback) {
    host.computeForHost(costOf(count));
    return result();
  }
  if (!count) return void callback(null, target);
  return withCallback(() => ({ work: ['compute', costOf(count)], result }))(callback);
}

/** @param {number} size @param {Function} [callback] @returns {Buffer | undefined} */
function randomBytes(size, callback) {
  const count = needInteger(typeof size === 'number' ? Math.floor(size) : size, 'size', 0, LARGEST);
  if (count && ignoresResult(callback)) return withCallback(() => ({ work: ['compute', costOf(count)] }))(callback);
  return fill(Buffer.alloc(count), 0, undefined, callback === undefined ? callback : needFunction(callback));
}

/** @param {any[]} values perhaps the least, the limit, and perhaps a callback */
function randomInt(...values) {
  const callback = typeof values.at(-1) === 'function' ? values.pop() : undefined;
  const [least, limit] = values[1] === undefined ? [0, values[0]] : values;
  for (const [name, value] of Object.entries({ min: least, max: limit }))
    if (!Number.isSafeInteger(value)) throw wrongType(name, 'a safe integer', value);
  if (limit <= least) throw outOfRange('max', `greater than the value of "min" (${least})`, limit);
  const value = least + Math.floor(host.random() * (limit - least));
  return callback ? host.nextTick(callback, undefined, value) : value;
}

/** @param {unknown} left @param {unknown} right @returns {boolean} */
function timingSafeEqual(left, right) {
  const [a, b] = [left, right].map((data, nth) => {
    if (bytesIn(data)) return bytesIn(data);
    throw wrongType(`buf${nth + 1}`, 'an instance of ArrayBuffer, Buffer, TypedArray, or DataView', data);
  });
  if (a.length === b.length) return host.compareBytes(a, b) === 0;
  throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
}

/** Packages try a shared secret as a PEM key first, which real Node refuses too. @param {string} name */
const asymmetricKey = (name) => (key) => {
  const isText = typeof key === 'string' || key instanceof Uint8Array;
  if (!isText || String(key).includes('-----BEGIN')) require('errors').unmodelled(`crypto.${name}`);
  throw coded(Error, 'ERR_OSSL_UNSUPPORTED', 'error:1E08010C:DECODER routines::unsupported');
};

const api = {
  pbkdf2: (...values) => withCallback(pbkdf2)(!ignoresResult(values.at(-1)), ...values),
  pbkdf2Sync: (...values) => blocking(pbkdf2)(true, ...values),
  ...bothForms({ scrypt }),
  Hash,
  Hmac,
  KeyObject,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  createSecretKey: (key, encoding) => new KeyObject(needData(key, 'key', encoding)),
  createPrivateKey: asymmetricKey('createPrivateKey'),
  createPublicKey: asymmetricKey('createPublicKey'),
  hash: (algorithm, data, encoding = 'hex') => new Hash(algorithm).update(data).digest(encoding),
  getHashes() {
    standIn('`crypto.getHashes()` listed only the hashes that are modelled');
    return Object.keys(ALGORITHMS);
  },
  getFips: () => 0,
  timingSafeEqual,
  randomBytes,
  randomInt,
  randomFillSync: (target, offset = 0, size = undefined) => fill(target, offset, size),
  randomFill(target, ...rest) {
    const callback = needFunction(rest.pop());
    fill(target, rest[0] ?? 0, rest[1], callback);
  },
  randomUUID: webcrypto.randomUUID,
  getRandomValues: webcrypto.getRandomValues,
  webcrypto,
};

module.exports = { api };
