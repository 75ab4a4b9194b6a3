// `node:crypto`'s users of the pool. They take the real time, but a key is no real hash of its inputs.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { bothForms, withCallback, blocking } = require('pool');

/**
 * Bytes that are equal for equal inputs, by FNV-1a.
 * @param {number} length
 * @param {unknown[]} inputs
 * @returns {Buffer}
 */
function standInKey(length, inputs) {
  const mix = (state, byte) => Math.imul(state ^ byte, 16777619);
  let state = Buffer.from(inputs.join('\0')).reduce(mix, 2166136261);
  return Buffer.alloc(length).map((_, at) => (state = mix(state, at)) >>> 24);
}

const randomPlan = (size) => ({
  work: ['compute', 0],
  result: () => Buffer.alloc(size).map(() => host.random() * 256),
});

const api = {
  ...bothForms({
    pbkdf2(password, salt, rounds, length, digest) {
      if (typeof digest !== 'string')
        throw require('errors').coded(
          TypeError,
          'ERR_INVALID_ARG_TYPE',
          'The "digest" argument must be of type string.',
        );
      const bits = Number(/(224|256|384|512)$/.exec(digest)?.[0] ?? (/md5/i.test(digest) ? 128 : 160));
      // Each block of the key takes all the rounds.
      return {
        work: ['pbkdf2', rounds * Math.ceil((length * 8) / bits), Number(bits > 256)],
        result: () => standInKey(length, [password, salt, rounds, digest]),
      };
    },
    scrypt(password, salt, length, options = {}) {
      const cost =
        (options.N ?? options.cost ?? 16384) *
        (options.r ?? options.blockSize ?? 8) *
        (options.p ?? options.parallelization ?? 1);
      return { work: ['scrypt', cost], result: () => standInKey(length, [password, salt, cost]) };
    },
  }),
  randomBytes: (size, callback) => (callback ? withCallback(randomPlan)(size, callback) : blocking(randomPlan)(size)),
  randomUUID: () =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(host.random() * 16).toString(16)),
};

module.exports = { api };
