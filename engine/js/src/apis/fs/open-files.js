// Descriptors, and the calls that take one.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { wrongType } = require('errors');
const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require('fs/constants');
const { Entry, Stats } = require('fs/entry');
const { Place, systemError } = require('fs/tree');
const { outOfRange, wrongValue } = require('util/checks');

/** One system call. @param {number} [bytes] @param {number} [latency] @returns {import('../pool').Work} */
const trip = (bytes = 0, latency = 0) => ['fileCall', bytes, latency];

/** @param {string | number} flags @returns {number} */
function flagsOf(flags) {
  if (typeof flags === 'number') return flags;
  if (!/^(rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/.test(flags)) throw wrongValue('flags', flags);
  const bits = { r: 0, w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC, '+': O_RDWR };
  return [...flags].reduce((all, letter) => all | bits[letter], /[r+]/.test(flags) ? 0 : O_WRONLY);
}

class OpenFile {
  position = 0;

  /** @param {Entry} entry @param {number} flags */
  constructor(entry, flags) {
    Object.assign(this, { entry, flags });
  }

  /** @param {number} length @param {number | null} position @returns {Buffer} */
  read(length, position) {
    if (this.flags & O_WRONLY) throw systemError('EBADF', 'read');
    if (this.entry.isFolder) throw systemError('EISDIR', 'read');
    const bytes = this.entry.read(position ?? this.position, length);
    if (position === null) this.position += bytes.length;
    return bytes;
  }

  /** @param {Uint8Array} bytes @param {number | null} position */
  write(bytes, position) {
    if (!(this.flags & (O_WRONLY | O_RDWR))) throw systemError('EBADF', 'write');
    const start = this.flags & O_APPEND ? this.entry.size : (position ?? this.position);
    this.entry.write(bytes, start);
    if (position === null) this.position = start + bytes.length;
  }
}

/** @param {boolean} isStderr @returns {OpenFile} */
const output = (isStderr) =>
  Object.assign(new OpenFile(new Entry(false), O_WRONLY), { write: (bytes) => host.write(bytes.toString(), isStderr) });

/** Standard input is empty. @type {Map<number, OpenFile>} */
const descriptors = new Map([new OpenFile(new Entry(false), 0), output(false), output(true)].entries());
let nextDescriptor = descriptors.size;

/** @param {Place} place @param {number} flags @param {number} [mode] @returns {OpenFile} */
function openAt(place, flags, mode) {
  if (place.key === '/dev/stdout' || place.key === '/dev/stderr') return output(place.key === '/dev/stderr');
  if (place.key === '/dev/null' || place.key === '/dev/stdin') return new OpenFile(new Entry(false), flags);
  if (flags & O_CREAT && flags & O_EXCL && place.entry) throw place.error('EEXIST', 'open');
  const isNew = flags & O_CREAT && !place.entry;
  const entry = isNew ? place.create(new Entry(false).madeNow(mode), 'open') : place.need('open');
  if (entry.isFolder && flags & (O_WRONLY | O_RDWR)) throw place.error('EISDIR', 'open');
  if (flags & O_TRUNC) entry.resize(0);
  return new OpenFile(entry, flags);
}

/** @param {unknown} fd @returns {OpenFile | undefined} */
function peek(fd) {
  if (typeof fd !== 'number') throw wrongType('fd', 'of type number', fd);
  return descriptors.get(fd);
}

/** @param {number} fd @param {string} syscall @returns {OpenFile} */
function opened(fd, syscall) {
  if (!peek(fd)) throw systemError('EBADF', syscall);
  return peek(fd);
}

/** One trip that acts on an open file. @param {(file: OpenFile) => unknown} act @returns {import('../pool').Call} */
function onOpen(fd, syscall, act, bytes = 0) {
  peek(fd);
  return { work: trip(bytes), result: () => act(opened(fd, syscall)) };
}

/** @param {unknown} data @param {string} [encoding] @param {string} [name] @returns {Buffer} over the same memory */
function bytesOf(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data === 'string') return Buffer.from(data, encoding ?? undefined);
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

const positionOf = (given) =>
  (typeof given !== 'bigint' && typeof given !== 'number') || given < 0 ? null : Number(given);

/** From `offset, length, position`, or an object of those. @returns {[Buffer, number | null]} */
function windowOf(buffer, first, ...rest) {
  const given = first && typeof first === 'object' ? first : { offset: first, length: rest[0], position: rest[1] };
  const [bytes, offset] = [bytesOf(buffer, undefined, 'buffer'), given.offset ?? 0];
  const length = given.length ?? bytes.length - offset;
  for (const [name, value, most] of [['offset', offset, bytes.length], ['length', length, bytes.length - offset]]) {
    if (!(value >= 0 && value <= most)) throw outOfRange(name, `<= ${most}`, value);
  }
  return [bytes.subarray(offset, offset + length), positionOf(given.position)];
}

/** @param {Entry} entry @param {...(number | string | Date)} times in seconds, if numbers */
function setTimes(entry, ...times) {
  [entry.atimeMs, entry.mtimeMs] = times.map((time) => (time instanceof Date ? time.getTime() : time * 1000));
}

/** @param {Entry} entry @param {number | string} mode */
function setMode(entry, mode) {
  entry.permissions = (typeof mode === 'string' ? Number.parseInt(mode, 8) : mode) & 0o7777;
}

/** @type {Record<string, import('../pool').Plan>} */
const BY_DESCRIPTOR = {
  open(path, flags, mode) {
    const [place, bits] = [new Place(path), flagsOf(flags ?? 'r')];
    const result = () => {
      descriptors.set(nextDescriptor, openAt(place, bits, mode));
      return nextDescriptor++;
    };
    return { work: trip(0, place.entry?.latency), result };
  },
  close: (fd) => onOpen(fd, 'close', () => void descriptors.delete(fd)),
  fchmod: (fd, mode) => onOpen(fd, 'fchmod', ({ entry }) => setMode(entry, mode)),
  fdatasync: (fd) => BY_DESCRIPTOR.fsync(fd),
  fstat: (fd, options) => onOpen(fd, 'fstat', ({ entry }) => new Stats(entry, options)),
  fsync: (fd) => ({ work: trip(0, peek(fd)?.entry.latency), result: () => void opened(fd, 'fsync') }),
  ftruncate: (fd, size) => onOpen(fd, 'ftruncate', ({ entry }) => entry.resize(Math.max(0, size ?? 0))),
  futimes: (fd, ...times) => onOpen(fd, 'futime', ({ entry }) => setTimes(entry, ...times)),
};

/** @param {Buffer[]} windows @param {number | null} position @param {object} echo what the result repeats */
function readInto(fd, windows, position, echo) {
  const [room, file] = [windows.reduce((sum, { length }) => sum + length, 0), peek(fd)];
  if (room === 0) return { result: () => ({ bytesRead: 0, ...echo }) };
  const left = file ? Math.max(0, file.entry.size - (position ?? file.position)) : 0;
  return onOpen(fd, 'read', (open) => {
    const bytes = open.read(room, position);
    let at = 0;
    for (const window of windows) window.set(bytes.subarray(at, (at += window.length)));
    return { bytesRead: bytes.length, ...echo };
  }, Math.min(room, left));
}

/** @param {Buffer} bytes @param {number | null} position @param {object} echo */
const writeFrom = (fd, bytes, position, echo) =>
  onOpen(fd, 'write', (file) => {
    file.write(bytes, position);
    return { bytesWritten: bytes.length, ...echo };
  }, bytes.length);

/** These give a count and the buffer. @type {Record<string, import('../pool').Plan>} */
const TRANSFERS = {
  read(fd, first, ...rest) {
    const buffer = ArrayBuffer.isView(first) ? first : (first?.buffer ?? Buffer.alloc(16384));
    const [window, position] = buffer === first ? windowOf(buffer, ...rest) : windowOf(buffer, first);
    return readInto(fd, [window], position, { buffer });
  },
  readv: (fd, buffers, position) =>
    readInto(fd, buffers.map((each) => bytesOf(each)), positionOf(position), { buffers }),
  write(fd, buffer, ...rest) {
    const isText = typeof buffer === 'string';
    return writeFrom(fd, ...(isText ? [bytesOf(buffer, rest[1]), positionOf(rest[0])] : windowOf(buffer, ...rest)), {
      buffer,
    });
  },
  writev: (fd, buffers, position) =>
    writeFrom(fd, Buffer.concat(buffers.map((each) => bytesOf(each))), positionOf(position), { buffers }),
};

module.exports = { BY_DESCRIPTOR, TRANSFERS, trip, flagsOf, openAt, peek, opened, bytesOf, setTimes, setMode };
