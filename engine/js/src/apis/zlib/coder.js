// One compression or decompression, in the steps that Node gives to its pool: each fills an output buffer at most.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { standIn, unmodelled } = require('errors');
const { needType, outOfRange } = require('util/checks');
const { constants } = require('zlib/constants');

/** Each option's least and greatest value. */
const RANGES = {
  chunkSize: [constants.Z_MIN_CHUNK, 2 ** 30],
  flush: [0, 5],
  finishFlush: [0, 5],
  level: [-1, 9],
  memLevel: [1, 9],
  strategy: [0, 4],
  windowBits: [0, 15],
  maxOutputLength: [1, Number.MAX_SAFE_INTEGER],
};
const USUAL_LEVEL = 6;

/** @param {object} options */
function check(options) {
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    const value = needType(options[name] ?? least, `options.${name}`, 'number');
    if (value < least || value > most) throw outOfRange(`options.${name}`, `>= ${least} and <= ${most}`, value);
  }
  if (options.dictionary) unmodelled("zlib's option `dictionary`");
}

/** @param {string} code @param {string} message @returns {Error} */
const zlibError = (code, message) => Object.assign(new Error(message), { errno: constants[code], code });

/** @param {ArrayBufferView} view @returns {ArrayBuffer} */
const ownBuffer = (view) => view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);

/** @typedef {{ms: number, used: number, output?: Buffer, error?: Error, hasMore: boolean, hasRest: boolean}} Step */

class Coder {
  #number;
  #unused = 0;
  /** The output buffer is shared by steps until it is full. */
  #filled = 0;

  /** @param {'raw' | 'zlib' | 'gzip' | 'either'} format @param {boolean} compresses @param {object} options */
  constructor(format, compresses, options) {
    check(options);
    const level = compresses ? (options.level >= 0 ? options.level : USUAL_LEVEL) : undefined;
    Object.assign(this, { format, level, chunkSize: options.chunkSize ?? constants.Z_DEFAULT_CHUNK });
    if (compresses && (options.strategy || options.windowBits < 15 || (options.memLevel ?? 8) !== 8))
      standIn(
        "zlib's default strategy, windowBits and memLevel stood in for those given, so the output's size may differ",
      );
  }

  /** It starts afresh if it is used again. */
  close() {
    if (this.#number !== undefined) host.closeCodec(this.#number);
    [this.#number, this.#unused] = [undefined, 0];
  }

  /** @param {ArrayBufferView | undefined} input @param {number} flush @returns {Step} */
  step(input, flush) {
    this.#number ??= host.openCodec(this.format, this.level);
    const room = this.chunkSize - this.#filled;
    const [result, unused, isDone] = host.runCodec(this.#number, input && ownBuffer(input), room, flush);
    const used = this.#unused + (input?.byteLength ?? 0) - unused;
    this.#unused = unused;
    if (typeof result === 'string') return { ms: 0, used, error: zlibError('Z_DATA_ERROR', result) };
    const output = Buffer.from(result);
    const hasMore = output.length === room;
    const isCutShort = flush === constants.Z_FINISH && !hasMore && !isDone;
    this.#filled = hasMore ? 0 : this.#filled + output.length;
    const { deflate_mb_ms: deflateMb, inflate_mb_ms: inflateMb } = host.settings;
    const ms = (this.level === undefined ? output.length * inflateMb : used * deflateMb) / 1e6;
    const error = isCutShort ? zlibError('Z_BUF_ERROR', 'unexpected end of file') : undefined;
    return { ms, used, output, error, hasMore, hasRest: isDone && unused > 0 };
  }
}

module.exports = { Coder, ownBuffer };
