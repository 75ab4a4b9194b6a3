// Questions about any stream: ours, a package's with the same state fields, an HTTP message, an old one or a web one.
// The answer is `null` where a stream of that kind cannot tell.
'use strict';

const has = (value, ...methods) => methods.every((method) => typeof value?.[method] === 'function');
const isSwitch = (value) => typeof value === 'boolean';
const sidesOf = (stream) => [stream._writableState, stream._readableState];

const isNodeStream = (value) =>
  Boolean(value?._readableState || value?._writableState) || has(value, 'on', 'write') || has(value, 'on', 'pipe');
const isWebReadable = (value) => !isNodeStream(value) && has(value, 'pipeThrough', 'getReader', 'cancel');
const isWebWritable = (value) => !isNodeStream(value) && has(value, 'getWriter', 'abort');
/** What the glue of web streams keeps about one. */
const webStatus = (value) =>
  isWebReadable(value) || isWebWritable(value) ? require('webidl').stateOf(value) : undefined;
const isWebPair = (value) =>
  !isNodeStream(value) && typeof value?.readable === 'object' && typeof value.writable === 'object';
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebPair(value);
const isIterable = (value) => has(value, Symbol.asyncIterator) || has(value, Symbol.iterator);
const isClientRequest = (stream) => Boolean(stream?.setHeader) && has(stream, 'abort');
const isOutgoingMessage = (stream) => isSwitch(stream._closed) && isSwitch(stream._defaultKeepAlive);
const isIncomingRequest = (stream) =>
  isSwitch(stream._consuming) && isSwitch(stream._dumped) && stream.req?.upgradeOrConnect === undefined;

/** A `Writable` has a `pipe` too, which only fails. */
const hasReadSide = (value) =>
  has(value, 'pipe', 'on') &&
  (!value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false));
const hasWriteSide = (value) =>
  has(value, 'write', 'on') && (!value._readableState || value._writableState?.writable !== false);

/** Streams that were destroyed from outside and have no way to show it. */
const givenUp = new WeakSet();

function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(
    stream.destroyed || givenUp.has(stream) || (stream._writableState ?? stream._readableState)?.destroyed,
  );
}

function isClosed(stream) {
  if (isSwitch(stream.closed)) return stream.closed;
  const known = sidesOf(stream).filter((side) => isSwitch(side?.closed));
  if (known.length) return known.some((side) => side.closed);
  return isOutgoingMessage(stream) ? stream._closed : null;
}

/** @param {boolean} [orDue] whether it is enough that only the `end` event is still to come */
function hasEnded(stream, orDue = false) {
  const side = stream._readableState;
  if (!hasReadSide(stream)) return null;
  if (side?.errored) return false;
  return isSwitch(side?.endEmitted) ? side.endEmitted || (orDue && side.ended && side.length === 0) : null;
}

/** @param {boolean} [orDue] whether it is enough that only the `finish` event is still to come */
function hasFinished(stream, orDue = false) {
  const side = stream._writableState;
  if (!hasWriteSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  if (side?.errored) return false;
  return isSwitch(side?.finished) ? side.finished || (orDue && side.ended && side.length === 0) : null;
}

function isReadable(stream) {
  if (isWebReadable(stream)) return webStatus(stream)?.state === 'readable';
  if (!isSwitch(stream?.readable)) return null;
  return !isDestroyed(stream) && hasReadSide(stream) && stream.readable && !hasEnded(stream);
}

function isWritable(stream) {
  if (isWebWritable(stream)) return webStatus(stream)?.state === 'writable';
  if (!isSwitch(stream?.writable)) return null;
  const side = stream._writableState;
  const isEnded = stream.writableEnded === true || (!side?.errored && side?.ended);
  return !isDestroyed(stream) && hasWriteSide(stream) && stream.writable && !isEnded;
}

const readError = (stream) => stream.readableErrored || stream._readableState?.errored;
const writeError = (stream) => stream.writableErrored || stream._writableState?.errored;

function isErrored(stream) {
  if (webStatus(stream)) return webStatus(stream).state === 'errored';
  return Boolean(stream && (readError(stream) || writeError(stream)));
}

const isDisturbed = (stream) =>
  Boolean(webStatus(stream)?.isDisturbed ?? (stream?.readableDidRead || stream?.readableAborted));

/** Whether a `close` event is certain to follow the end. */
function willClose(stream) {
  const side = stream._writableState ?? stream._readableState;
  if (side) return Boolean(side.autoDestroy && side.emitClose && side.closed === false);
  return isSwitch(stream._sent100) && isOutgoingMessage(stream);
}

module.exports = {
  has, sidesOf, webStatus, isNodeStream, isWebReadable, isWebWritable, isWebPair, isWebStream, isIterable,
  isClientRequest, isIncomingRequest, hasReadSide, hasWriteSide, isDestroyed, isClosed, hasEnded, hasFinished,
  isReadable, isWritable, readError, writeError, isErrored, isDisturbed, willClose, givenUp,
};
