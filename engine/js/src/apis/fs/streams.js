// File streams: a trip to open, one for each chunk and, when reading, one for the end, and one to close.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { calls } = require('fs/callbacks');
const { Place } = require('fs/tree');
const { optionsOf } = require('fs/whole-files');
const { Readable, Writable } = require('stream');
const { inherit } = require('stream/base');
const faults = require('stream/faults');
const { finished } = require('stream/finished');
const { needInteger, outOfRange } = require('util/checks');

/** A stream's `{fs, flushes, isBusy, whenIdle}`. */
const FILE = Symbol('file');

/** A `FileHandle` as the calls that a stream makes. */
function callsOn(handle) {
  const through = (name) => (_, ...values) => {
    const callback = values.pop();
    handle[name](...values).then((result) => callback(null, ...Object.values(result ?? {})), callback);
  };
  return {
    read: through('read'),
    write: through('write'),
    writev: through('writev'),
    fsync: through('sync'),
    close: through('close'),
  };
}

/** @param {any} stream @param {string} path @param {object} options @param {string} usualFlags @returns {object} */
function setUp(stream, path, options, usualFlags) {
  const { fd, start, flags = usualFlags, mode = 0o666 } = options;
  const handle = typeof fd === 'object' && fd;
  stream[FILE] = { fs: handle ? callsOn(handle) : (options.fs ?? calls), flushes: options.flush };
  stream.fd = handle ? handle.fd : (fd ?? null);
  if (handle) handle.on('close', () => stream.close());
  if (stream.fd === null)
    Object.assign(stream, { path: Buffer.isBuffer(path) ? path : new Place(path).path, flags, mode });
  stream.start = stream.pos = start === undefined ? start : needInteger(start, 'start', 0);
  return { ...options, autoDestroy: options.autoClose ?? true };
}

/** A task goes by its callback's name. @param {string} call @param {Function} callback @returns {Function} */
const labelled = (call, callback) => Object.defineProperty(callback, 'name', { value: `file stream ${call}` });

/** One call at a time, which closing has to wait for. @param {Function} then gets the call's results */
function transfer(stream, method, values, then) {
  const file = stream[FILE];
  file.isBusy = true;
  file.fs[method](stream.fd, ...values, stream.pos, labelled(method, (error, count) => {
    file.isBusy = false;
    if (!error && stream.pos !== undefined) stream.pos += count;
    then(error, count);
    if (!file.isBusy) file.whenIdle?.(error);
  }));
}

const SHARED = {
  _construct(callback) {
    if (typeof this.fd === 'number') return callback();
    // Packages such as graceful-fs bring their own `open`, which tells of its result by events.
    if (this.open !== SHARED.open) return void this.once('open', () => callback()).open();
    return this[FILE].fs.open(this.path, this.flags, this.mode, labelled('open', (error, fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit('open', fd);
      return this.emit('ready');
    }));
  },
  open() {},
  _destroy(cause, callback) {
    const file = this[FILE];
    const close = (failure) => {
      const { fd } = this;
      const closeNow = () => file.fs.close(fd, labelled('close', (error) => callback(error || cause || failure)));
      file.whenIdle = undefined;
      if (fd === null) callback(cause || failure);
      else if (file.flushes) file.fs.fsync(fd, closeNow);
      else closeNow();
      this.fd = null;
    };
    if (file.isBusy) file.whenIdle = close;
    else close();
  },
  get pending() { return this.fd === null; },
  get autoClose() { return (this._readableState ?? this._writableState).autoDestroy; },
  set autoClose(value) { (this._readableState ?? this._writableState).autoDestroy = value; },
};

/** @param {string} path @param {string | object} [given] */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = setUp(this, path, optionsOf(given), 'r');
  this.end = options.end === undefined || options.end === Infinity ? Infinity : needInteger(options.end, 'end', 0);
  if (this.start > this.end) throw outOfRange('start', `<= "end" (here: ${this.end})`, this.start);
  this.bytesRead = 0;
  Readable.call(this, {
    ...options,
    highWaterMark: options.highWaterMark ?? host.settings.read_stream_chunk_kb * 1024,
  });
}

inherit(ReadStream, Readable, SHARED);
inherit(ReadStream, Readable, {
  _read(most) {
    const size = Math.min(most, this.end - (this.pos ?? this.bytesRead) + 1);
    if (size <= 0) return void this.push(null);
    const buffer = Buffer.alloc(size);
    return transfer(this, 'read', [buffer, 0, size], (error, count) => {
      if (this.destroyed) return;
      if (error) return void require('stream/side').fail(this, error);
      this.bytesRead += count;
      this.push(count === 0 ? null : count < size ? Buffer.from(buffer.subarray(0, count)) : buffer);
    });
  },
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/** @param {string} path @param {string | object} [given] */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = setUp(this, path, optionsOf(given), 'w');
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true });
  if (!this[FILE].fs.writev) this._writev = null;
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

/** @param {WriteStream} stream @param {Function} callback */
const afterWrite = (stream, callback) => (error, count) => {
  if (!error) stream.bytesWritten += count;
  callback(error ?? (stream.destroyed ? faults.destroyed('write') : undefined));
};

inherit(WriteStream, Writable, SHARED);
inherit(WriteStream, Writable, {
  _write(chunk, _, callback) { transfer(this, 'write', [chunk, 0, chunk.length], afterWrite(this, callback)); },
  _writev(writes, callback) {
    transfer(this, 'writev', [writes.map(({ chunk }) => chunk)], afterWrite(this, callback));
  },
  close(callback) {
    if (callback && this.closed) return host.nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    return void this.end();
  },
  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream };
