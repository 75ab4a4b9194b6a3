// `node:util/types`.
'use strict';
const host = require('host');

const CLASSES = `ArrayBuffer SharedArrayBuffer DataView Date Map Set WeakMap WeakSet Promise Proxy RegExp Uint8Array
  Uint8ClampedArray Uint16Array Uint32Array Int8Array Int16Array Int32Array Float32Array Float64Array BigInt64Array
  BigUint64Array Float16Array`;
const BOXES = ['Number', 'String', 'Boolean', 'BigInt', 'Symbol'];

/** @param {string[]} classes @returns {(value: unknown) => boolean} */
const anyOf = (...classes) => (value) => classes.includes(host.classOf(value));

const types = {
  isAnyArrayBuffer: anyOf('ArrayBuffer', 'SharedArrayBuffer'),
  isArgumentsObject: anyOf('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isTypedArray: (value) => ArrayBuffer.isView(value) && host.classOf(value) !== 'DataView',
  isAsyncFunction: anyOf('AsyncFunction', 'AsyncGeneratorFunction'),
  isGeneratorFunction: anyOf('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: anyOf('Generator', 'AsyncGenerator'),
  isBoxedPrimitive: anyOf(...BOXES),
  isMapIterator: anyOf('Map Iterator'),
  isSetIterator: anyOf('Set Iterator'),
  isNativeError: anyOf('Error', 'DOMException'),
  isModuleNamespaceObject: (value) => value?.[Symbol.toStringTag] === 'Module' && !Object.getPrototypeOf(value),
  isKeyObject: (value) => value?.[Symbol.toStringTag] === 'KeyObject',
  // A scenario has no way to make these.
  isExternal: anyOf(),
  isCryptoKey: anyOf(),
};
for (const name of CLASSES.split(/\s+/)) types[`is${name}`] = anyOf(name);
for (const name of BOXES) types[`is${name}Object`] = anyOf(name);

module.exports = types;
