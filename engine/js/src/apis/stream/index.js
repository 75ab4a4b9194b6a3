// `node:stream`. The five classes load with it, and the rest on first use.
'use strict';
const { coded } = require('errors');
const { Stream } = require('stream/base');
const { Duplex, Transform, PassThrough, duplexPair } = require('stream/duplex');
const { Readable } = require('stream/readable');
const { VERSION, asBuffer, defaultMarks } = require('stream/side');
const { Sink } = require('stream/sink');
const { Source } = require('stream/source');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = require('stream/status');
const { Writable } = require('stream/writable');

/** A function of another part. @param {string} part @param {string} name @returns {Function} */
const later = (part, name) => ({ [name]: (...values) => require(`stream/${part}`)[name](...values) })[name];
const promised = (name) => ({ get: () => require('stream/promises').api[name], enumerable: true });

for (const name of 'compose drop every filter find flatMap forEach map reduce some take toArray'.split(' ')) {
  const operator = function (...values) {
    if (new.target) throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
    return require('stream/operators').OPERATORS[name](this, ...values);
  };
  Object.defineProperty(operator, 'name', { value: name });
  Object.defineProperty(Readable.prototype, name, { value: operator, writable: true, configurable: true });
}
Object.assign(Readable.prototype, {
  [Symbol.asyncIterator]() { return require('stream/iterate').iterator(this); },
  iterator(options) {
    return require('stream/iterate').iterator(this, require('events/waiting').checkOptions(options));
  },
});
Object.assign(Readable, {
  ReadableState: Source,
  from: (iterable, options) => require('stream/iterate').from(iterable, options),
  wrap: later('iterate', 'wrap'),
  fromWeb: later('web-adapters', 'readableFromWeb'),
  toWeb: later('web-adapters', 'readableToWeb'),
});
Object.assign(Writable, {
  WritableState: Sink,
  fromWeb: later('web-adapters', 'writableFromWeb'),
  toWeb: later('web-adapters', 'writableToWeb'),
});
Object.assign(Duplex, {
  from: (body) => require('stream/duplex-from').duplexFrom(body),
  fromWeb: later('web-adapters', 'duplexFromWeb'),
  toWeb: later('web-adapters', 'duplexToWeb'),
});

Object.assign(Stream, {
  Stream, Readable, Writable, Duplex, Transform, PassThrough,
  isDestroyed, isDisturbed, isErrored, isReadable, isWritable,
  ...(VERSION >= 20 && { duplexPair, _isArrayBufferView: ArrayBuffer.isView }),
  pipeline: later('pipeline', 'pipeline'),
  finished: later('finished', 'finished'),
  addAbortSignal: later('finished', 'addAbortSignal'),
  destroy: later('finished', 'destroyAny'),
  compose: later('compose', 'compose'),
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],
  setDefaultHighWaterMark(objectMode, value) {
    defaultMarks[objectMode ? 'objects' : 'bytes'] = require('util/checks').needInteger(value, 'value');
  },
  _isUint8Array: (value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: asBuffer,
});
Object.defineProperty(Stream, 'promises', {
  get: () => require('stream/promises').api,
  enumerable: true,
  configurable: true,
});
for (const name of ['pipeline', 'finished']) {
  Object.defineProperty(Stream[name], Symbol.for('nodejs.util.promisify.custom'), promised(name));
}

module.exports = { api: Stream, Stream, Readable, Writable, Duplex, Transform, PassThrough };
