// The classes of the Streams standard. They check what scripts give them; the other files here do the work.
'use strict';
const host = require('host');
const { wrongType, needFunction, coded } = require('errors');
const { Promise, nothing, promiseOf, algorithm, badState, badValue, dictionary, strategyOf } =
  require('web-streams/basics');
const { defineFace, faceOf, stateOf } = require('webidl');
const { Readable, Reader, ChunkFeed } = require('web-streams/readable');
const { ByteFeed, ByteRequest } = require('web-streams/bytes');
const { Writable, Writer, Control } = require('web-streams/writable');
const { Transform, Outlet } = require('web-streams/transform');

/** @param {unknown} face @param {Function} Kind @param {string} name */
function need(face, Kind, name) {
  if (stateOf(face) instanceof Kind) return stateOf(face);
  throw wrongType(name, `an instance of ${Kind.name}Stream`, face);
}

/** @template {Readable | Writable} T @param {T} stream @returns {T} */
function unlocked(stream) {
  if (stream.reader ?? stream.writer) throw badState(`${stream.constructor.name}Stream is locked`);
  return stream;
}

/** @param {Reader | Writer} holder */
function held(holder) {
  if (holder.stream) return holder.stream;
  throw badState(
    holder instanceof Reader ? 'The reader is not attached to a stream' : 'Writer is not bound to a stream',
  );
}

/** @param {unknown} view @param {string} name @param {boolean} [mayBeEmpty] */
function needView(view, name, mayBeEmpty = false) {
  if (!ArrayBuffer.isView(view)) throw wrongType(name, 'an instance of Buffer, TypedArray, or DataView', view);
  if (view.buffer.detached || (!mayBeEmpty && view.byteLength === 0)) {
    throw badState(`${name} ArrayBuffer is zero-length or detached`);
  }
  return view;
}

/** A script's `start`, which may throw. @param {object} owner @param {string} name */
function starter(owner, name) {
  const { start = nothing } = owner;
  needFunction(start, `${name}.start`);
  return (controller) => start.call(owner, faceOf(controller));
}

/** Its last argument is the controller. @type {typeof algorithm} */
function controlled(owner, ownerName, name) {
  const run = algorithm(owner, ownerName, name);
  return (...given) => run(...given.slice(0, -1), faceOf(given.at(-1)));
}

/** @param {UnderlyingSource} given @param {QueuingStrategy} strategy @returns {Feed} not yet started */
function feedFor(given, strategy) {
  const owner = dictionary(given, 'source');
  const source = {
    start: starter(owner, 'source'),
    pull: controlled(owner, 'source', 'pull'),
    cancel: algorithm(owner, 'source', 'cancel'),
  };
  const { type, autoAllocateChunkSize: allocates } = owner;
  if (type === undefined) return new ChunkFeed(source, strategyOf(strategy, 1));
  if (`${type}` !== 'bytes') throw badValue(TypeError, 'source.type', type);
  if (strategy?.size !== undefined) throw badValue(RangeError, 'strategy.size', strategy.size);
  if (allocates !== undefined && !(allocates >= 1))
    throw badValue(TypeError, 'source.autoAllocateChunkSize', allocates);
  return new ByteFeed(source, strategyOf(strategy, 0).mark, allocates);
}

/** @param {Readable} source @param {Writable} target @param {StreamPipeOptions} given */
function startPipe(source, target, given) {
  const { preventAbort, preventCancel, preventClose, signal } = dictionary(given, 'options');
  if (signal !== undefined && !(signal instanceof require('abort').AbortSignal)) {
    throw wrongType('options.signal', 'an instance of AbortSignal', signal);
  }
  const options = { preventAbort, preventCancel, preventClose, signal };
  return require('web-streams/pipe').pipe(unlocked(source), unlocked(target), options);
}

/** @param {Readable | Writable} stream @param {boolean} isTransferred */
const transferred = (stream, isTransferred) =>
  isTransferred && faceOf(require('web-streams/transfer').transfer(stream));

const ReadableStream = defineFace('ReadableStream', {
  cloned: transferred,
  of: Readable,
  make: (source, strategy) => feedFor(source, strategy).start(),
  getters: { locked: (stream) => !!stream.reader },
  promises: {
    cancel: (stream, reason) => unlocked(stream).cancel(reason),
    pipeTo: (stream, target, options) => startPipe(stream, need(target, Writable, 'destination'), options),
  },
  methods: {
    getReader(stream, options) {
      const { mode } = dictionary(options, 'options');
      if (mode !== undefined && `${mode}` !== 'byob') throw badValue(TypeError, 'options.mode', mode);
      return new (mode === undefined ? ReadableStreamDefaultReader : ReadableStreamBYOBReader)(faceOf(stream));
    },
    pipeThrough(stream, pair, options) {
      const readable = need(pair?.readable, Readable, 'transform.readable');
      startPipe(stream, need(pair.writable, Writable, 'transform.writable'), options).catch(nothing);
      return faceOf(readable);
    },
    tee: (stream) => require('web-streams/tee').tee(unlocked(stream)).map(faceOf),
    values: (stream, options) =>
      require('web-streams/iteration').iterate(stream, !!dictionary(options, 'options').preventCancel),
  },
  shown: ({ reader, state, feed }) => ({ locked: !!reader, state, supportsBYOB: feed instanceof ByteFeed }),
});
const method = (value) => ({ value, writable: true, configurable: true });
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, method(ReadableStream.prototype.values));
// Neither Chromium nor Node 18 has it.
if (host.isNode && host.name !== 'node18') {
  ReadableStream.from = (iterable) => faceOf(require('web-streams/iteration').fromIterable(iterable));
}

/** @param {Reader} reader @param {ArrayBufferView} [view] @param {number} [least] */
function read(reader, view, least) {
  held(reader);
  return new Promise((resolve, fail) => {
    const settle = (done) => (value) => resolve({ value, done });
    reader.read({ chunk: settle(false), close: settle(true), fail }, view, least);
  });
}

/** @param {Reader} reader @param {ArrayBufferView} view @param {{min?: number}} [options] */
function readInto(reader, view, options) {
  const { min = 1 } = dictionary(options, 'options');
  needView(view, 'view');
  if (!(min >= 1)) throw badValue(TypeError, 'options.min', min);
  if (min > (view.length ?? view.byteLength)) {
    throw coded(
      RangeError,
      'ERR_OUT_OF_RANGE',
      'The value of "options.min" is out of range. It must be <= view.length',
    );
  }
  return promiseOf(read(reader, view, Math.trunc(min)));
}

/** @param {string} name @param {(stream: Readable) => Reader} make @param {Function} read */
const defineReader = (name, make, read) => defineFace(name, {
  make: (stream) => make(need(stream, Readable, 'stream')),
  outcomes: { closed: (reader) => reader.closed.promise },
  promises: { read, cancel: (reader, reason) => held(reader).cancel(reason) },
  methods: { releaseLock: (reader) => void (reader.stream && reader.release()) },
  shown: ({ stream, reads, closed }) => ({ stream: faceOf(stream), readRequests: reads.length, close: closed.promise }),
});
const ReadableStreamDefaultReader =
  defineReader('ReadableStreamDefaultReader', (stream) => new Reader(stream), (reader) => read(reader));
const ReadableStreamBYOBReader = defineReader('ReadableStreamBYOBReader', (stream) => {
  if (unlocked(stream).feed instanceof ByteFeed) return new Reader(stream, true);
  throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', "The argument 'stream' must be a byte stream");
}, readInto);

/** @template {Feed} T @param {T} feed @returns {T} */
function open(feed) {
  if (feed.isOpen) return feed;
  throw badState('Controller is already closed');
}

/** @param {string} name @param {Function} of @param {(chunk: any) => any} check @param {object} [getters] */
const defineFeed = (name, of, check, getters) => defineFace(name, {
  of,
  getters: { ...getters, desiredSize: (feed) => feed.desiredSize },
  methods: {
    close: (feed) => open(feed).close(),
    enqueue: (feed, chunk) => (check(chunk), open(feed).enqueue(chunk)),
    error: (feed, error) => feed.fail(error),
  },
  shown: () => ({}),
});

/** @param {ByteRequest} request */
function answered({ feed }) {
  if (feed) return feed;
  throw badState('This BYOB request has been invalidated');
}

const WritableStream = defineFace('WritableStream', {
  of: Writable,
  cloned: transferred,
  make(given, strategy) {
    const owner = dictionary(given, 'sink');
    if (owner.type !== undefined) throw badValue(RangeError, 'type', owner.type);
    const [close, abort] = ['close', 'abort'].map((name) => algorithm(owner, 'sink', name));
    const sink = { start: starter(owner, 'sink'), write: controlled(owner, 'sink', 'write'), close, abort };
    return new Writable(sink, strategyOf(strategy, 1)).start();
  },
  getters: { locked: (stream) => !!stream.writer },
  promises: { abort: (stream, reason) => unlocked(stream).abort(reason), close: (stream) => close(unlocked(stream)) },
  methods: { getWriter: (stream) => new WritableStreamDefaultWriter(faceOf(stream)) },
  shown: ({ writer, state }) => ({ locked: !!writer, state }),
});

/** @param {Writable} stream */
function close(stream) {
  if (stream.isClosing) throw badState('WritableStream is closed');
  return stream.close();
}

const WritableStreamDefaultWriter = defineFace('WritableStreamDefaultWriter', {
  make: (stream) => new Writer(need(stream, Writable, 'stream')),
  getters: { desiredSize: (writer) => held(writer) && writer.desiredSize },
  outcomes: { closed: (writer) => writer.closed.promise, ready: (writer) => writer.ready.promise },
  promises: {
    abort: (writer, reason) => held(writer).abort(reason),
    close: (writer) => close(held(writer)),
    write: (writer, chunk) => held(writer).write(chunk, writer),
  },
  methods: { releaseLock: (writer) => void (writer.stream && writer.release()) },
  shown: ({ stream, closed, ready }) => ({ stream: faceOf(stream), close: closed.promise, ready: ready.promise }),
});

const SIDES = { readable: (pair) => faceOf(pair.readable), writable: (pair) => faceOf(pair.writable) };

const TransformStream = defineFace('TransformStream', {
  of: Transform,
  make(given, writing, reading) {
    const owner = dictionary(given, 'transformer');
    for (const type of ['readableType', 'writableType']) {
      if (owner[type] !== undefined) throw badValue(RangeError, `transformer.${type}`, owner[type]);
    }
    return new Transform({
      start: starter(owner, 'transformer'),
      transform: owner.transform === undefined ? undefined : controlled(owner, 'transformer', 'transform'),
      flush: controlled(owner, 'transformer', 'flush'),
      cancel: algorithm(owner, 'transformer', 'cancel'),
    }, strategyOf(writing, 1), strategyOf(reading, 0));
  },
  cloned: (pair, isTransferred) => isTransferred && faceOf(Object.setPrototypeOf({
    readable: stateOf(transferred(pair.readable, true)), writable: stateOf(transferred(pair.writable, true)),
  }, Transform.prototype)),
  getters: SIDES,
});

/** @param {string} name @param {(chunk: any) => number} size */
const defineStrategy = (name, size) => defineFace(name, {
  make(given) {
    if (given !== Object(given)) throw wrongType('init', 'of type object', given);
    if (given.highWaterMark === undefined)
      throw coded(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
    return { highWaterMark: Number(given.highWaterMark) };
  },
  getters: { highWaterMark: (strategy) => strategy.highWaterMark, size: () => size },
  shown: ({ highWaterMark }) => ({ highWaterMark }),
});

module.exports = {
  SIDES,
  ReadableStream,
  ReadableStreamDefaultReader,
  ReadableStreamBYOBReader,
  ReadableStreamDefaultController: defineFeed('ReadableStreamDefaultController', ChunkFeed, nothing),
  ReadableByteStreamController: defineFeed(
    'ReadableByteStreamController',
    ByteFeed,
    (view) => needView(view, 'chunk'),
    { byobRequest: (feed) => faceOf(feed.request) },
  ),
  ReadableStreamBYOBRequest: defineFace('ReadableStreamBYOBRequest', {
    of: ByteRequest,
    getters: { view: (request) => request.view },
    methods: {
      respond(request, count) {
        const feed = answered(request);
        needView(request.view, 'view');
        if (!(count >= 0 && count < Infinity)) throw badValue(TypeError, 'bytesWritten', count);
        feed.respond(Math.trunc(count));
      },
      respondWithNewView: (request, view) => answered(request).respond(needView(view, 'view', true).byteLength, view),
    },
  }),
  WritableStream,
  WritableStreamDefaultWriter,
  WritableStreamDefaultController: defineFace('WritableStreamDefaultController', {
    of: Control,
    getters: { signal: (control) => control.aborter.signal },
    methods: { error: (control, error) => control.stream.fail(error) },
    shown: (control) => ({ stream: faceOf(control.stream) }),
  }),
  TransformStream,
  TransformStreamDefaultController: defineFace('TransformStreamDefaultController', {
    of: Outlet,
    getters: { desiredSize: (outlet) => outlet.stream.readable.feed.desiredSize },
    methods: {
      enqueue: (outlet, chunk) => outlet.stream.enqueue(chunk),
      error: (outlet, error) => outlet.stream.fail(error),
      terminate: (outlet) => outlet.stream.terminate(),
    },
  }),
  ByteLengthQueuingStrategy: defineStrategy('ByteLengthQueuingStrategy', function size(chunk) {
    return chunk.byteLength;
  }),
  CountQueuingStrategy: defineStrategy('CountQueuingStrategy', function size() {
    return 1;
  }),
};
