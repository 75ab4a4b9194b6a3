// The errors of streams, by Node's codes.
'use strict';
const { abortError, coded, wrongType } = require('errors');

const show = (value) => require('inspect').inspect(value);
const plain = (code, message) => () => coded(Error, code, message);

/** Calls `callback` at most once. @param {Function} callback @returns {Function} */
function atMostOnce(callback) {
  let isSpent = false;
  return function (...values) {
    if (isSpent) return;
    isSpent = true;
    callback.apply(this, values);
  };
}

/** Two failures as one, with the code and message of the later. @returns {unknown} */
function joined(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (!Array.isArray(later.errors))
    return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
  later.errors.push(earlier);
  return later;
}

module.exports = {
  atMostOnce,
  joined,
  /** @param {AbortSignal} [signal] */
  aborted(signal) {
    const error = abortError(signal ?? {});
    if (!signal) delete error.cause;
    return error;
  },
  calledTwice: plain('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  cannotPipe: plain('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  closedEarly: plain('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: plain('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unableToPipe: plain('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  unshiftAfterEnd: plain('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: plain('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
  nullChunk: () => coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  destroyed: (method) => coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  finished: (method) =>
    coded(Error, 'ERR_STREAM_ALREADY_FINISHED', `Cannot call ${method} after a stream was finished`),
  missing: (name) => coded(TypeError, 'ERR_MISSING_ARGS', `The "${name}" argument must be specified`),
  notImplemented: (method) => coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  unknownEncoding: (name) =>
    coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${typeof name === 'object' ? show(name) : name}`),
  badChunk: (chunk) => wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk),
  notAStream: (name, value) => wrongType(name, 'an instance of ReadableStream, WritableStream, or Stream', value),
  badValue: (name, value, fault) => require('util/checks').wrongValue(name, value, fault),
  badReturn: (wanted, name, value) =>
    coded(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `Expected ${wanted} to be returned from the "${name}" function but got ` +
        `${wrongType(name, '', value).message.split('. Received ')[1]}.`,
    ),
};
