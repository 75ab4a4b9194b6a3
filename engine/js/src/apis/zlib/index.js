// `node:zlib`: gzip and deflate with real bytes, at the modelled cost.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { coded, needFunction, wrongType } = require('errors');
const { Coder, ownBuffer } = require('zlib/coder');
const { codes, constants } = require('zlib/constants');

/** Each kind's format, and whether it compresses. */
const KINDS = {
  Deflate: ['zlib', true],
  Inflate: ['zlib', false],
  Gzip: ['gzip', true],
  Gunzip: ['gzip', false],
  DeflateRaw: ['raw', true],
  InflateRaw: ['raw', false],
  Unzip: ['either', false],
};

/** @param {unknown} data @param {string} [name] @returns {Buffer} */
function bytesOf(data, name = 'buffer') {
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data === 'string' || data instanceof ArrayBuffer) return Buffer.from(data);
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer', data);
}

/** The output of a one-shot call, as it comes. */
class Output {
  #pieces = [];
  #size = 0;

  /** @param {{maxOutputLength?: number}} [options] */
  constructor(options) {
    this.most = options?.maxOutputLength ?? Infinity;
  }

  /** @param {Buffer} piece @returns {Error | undefined} */
  add(piece) {
    this.#pieces.push(piece);
    this.#size += piece.length;
    if (this.#size <= this.most) return undefined;
    return coded(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${this.most} bytes`);
  }

  get whole() { return Buffer.concat(this.#pieces, this.#size); }
}

/** @param {string} name @param {unknown} data @param {object} [options] */
function convertNow(name, data, options) {
  const [coder, output] = [new Coder(...KINDS[name], options ?? {}), new Output(options)];
  let [input, bytesWritten] = [bytesOf(data), 0];
  try {
    for (let hasMore = true; hasMore; input = undefined) {
      const step = coder.step(input, options?.finishFlush ?? constants.Z_FINISH);
      host.blockOn('compute', step.ms);
      const error = step.error ?? output.add(step.output);
      if (error) throw error;
      [hasMore, bytesWritten] = [step.hasMore, bytesWritten + step.used];
    }
  } finally {
    coder.close();
  }
  return options?.info
    ? { buffer: output.whole, engine: Object.assign(new api[name](), { bytesWritten }) }
    : output.whole;
}

/** @param {string} name @param {unknown} data @param {object} [options] @param {Function} callback */
function convert(name, data, options, callback) {
  const [engine, output] = [new api[name](options), new Output(options)];
  require('zlib/streams').labelAs(engine, needFunction(callback));
  engine.on('data', (piece) => {
    const error = output.add(piece);
    if (error) engine.destroy(error);
  });
  engine.on('error', callback).on('end', () => {
    engine.close();
    callback(null, options?.info ? { buffer: output.whole, engine } : output.whole);
  });
  engine.end(bytesOf(data));
}

const api = { constants, codes };
for (const [name, kind] of Object.entries(KINDS)) {
  const verb = name[0].toLowerCase() + name.slice(1);
  let Kind;
  const get = () => (Kind ??= require('zlib/streams').defineKind(name, ...kind));
  Object.defineProperty(api, name, { get, enumerable: true, configurable: true });
  api[`create${name}`] = (options) => new api[name](options);
  api[verb] = (data, ...rest) => convert(name, data, ...(typeof rest[0] === 'function' ? [undefined, rest[0]] : rest));
  api[`${verb}Sync`] = (data, options) => convertNow(name, data, options);
}
// Older code finds the constants on the module itself.
for (const [name, value] of Object.entries(constants)) Object.defineProperty(api, name, { value });
if (require('util/checks').MAJOR >= 20)
  api.crc32 = (data, sum = 0) => host.crc32(ownBuffer(bytesOf(data, 'data')), sum);

module.exports = { api };
