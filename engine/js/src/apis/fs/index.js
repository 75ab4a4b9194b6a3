// `node:fs` as costs and trips through the pool. No disk is touched, and every path can be read.
'use strict';
const host = require('host');
const { bothForms, promised, withCallback, blocking } = require('pool');
const { refuseMembers, coded } = require('errors');

const DEFAULT_SIZE = host.settings.default_file_bytes;
/** @typedef {{size: number, content?: Uint8Array, room?: Uint8Array, latency: number, isDeleted?: boolean}} File */
/** What `sim.file` and writes have said. @type {Map<string, File>} */
const files = new Map();
/** @type {Map<number, {path: string, position: number}>} */
const descriptors = new Map();
let nextDescriptor = 3;

const bytesOf = (data) => require('buffer').Buffer.from(data);
const keyOf = (path) =>
  descriptors.get(path)?.path ?? require('path').resolve(String(path).replace(/^file:\/\//, ''));
/** @returns {File} */
const fileAt = (path) => (files.size && files.get(keyOf(path))) || { size: DEFAULT_SIZE, latency: 0 };

/**
 * `sim.file`.
 * @param {string} path
 * @param {{size?: number, content?: string | Uint8Array, latency?: number}} details
 */
function describe(path, { size, content, latency = 0 }) {
  const bytes = content === undefined ? undefined : bytesOf(content);
  if (!((size ?? 0) >= 0 && latency >= 0)) host.refuse("a file's size and latency must be zero or more");
  files.set(keyOf(path), { size: size ?? bytes?.length ?? DEFAULT_SIZE, content: bytes, latency });
}

/** @param {string} path @param {string} syscall @returns {File} */
function existing(path, syscall) {
  if (!fileAt(path).isDeleted) return fileAt(path);
  throw Object.assign(coded(Error, 'ENOENT', `ENOENT: no such file or directory, ${syscall} '${path}'`), {
    syscall,
    path,
  });
}

/** Without a content of its own, a file is all `x`. @param {File} file @param {number} [start] @param {number} [end] */
function contentOf({ content, size }, start = 0, end = Infinity) {
  if (content) return bytesOf(content.subarray(start, end));
  return require('buffer').Buffer.alloc(Math.max(0, Math.min(end, size) - start), 'x');
}

/** @param {string} path @param {string | Uint8Array} data @param {boolean} appends */
function store(path, data, appends) {
  const old = files.get(keyOf(path));
  const before = appends && old && !old.isDeleted ? (old.content ?? contentOf(old)) : bytesOf([]);
  const added = bytesOf(data);
  const size = before.length + added.length;
  // Room doubles, so that appending stays linear.
  let room = appends && !old?.isDeleted && old?.room;
  if (!room || room.length < size) {
    room = require('buffer').Buffer.alloc(Math.max(size, 2 * before.length));
    room.set(before);
  }
  room.set(added, before.length);
  files.set(keyOf(path), { size, content: room.subarray(0, size), room, latency: fileAt(path).latency });
}

/** @param {File} file */
const statsOf = ({ size }) => ({
  size,
  mtimeMs: require('date').EPOCH,
  mtime: new Date(require('date').EPOCH),
  isFile: () => true,
  isDirectory: () => false,
  isSymbolicLink: () => false,
});

/** One system call. @param {string} path @param {() => unknown} [result] @param {number} [bytes] */
const oneTrip = (path, result, bytes = 0) => ({ work: ['fileCall', bytes, fileAt(path).latency], result });
const stat = (path) => oneTrip(path, () => statsOf(existing(path, 'stat')));
const remove = (path) =>
  oneTrip(path, () => void files.set(keyOf(path), { ...existing(path, 'unlink'), isDeleted: true }));
const write = (appends) => (path, data) => ({
  work: ['writeFile', data.length, fileAt(path).latency],
  result: () => store(path, data, appends),
});
const copy = (from, to) => files.set(keyOf(to), { ...existing(from, 'open'), room: undefined });

/** @type {Record<string, import('./pool').Plan>} */
const BY_PATH = {
  stat,
  lstat: stat,
  unlink: remove,
  rm: remove,
  writeFile: write(false),
  appendFile: write(true),
  access: (path) => oneTrip(path, () => void existing(path, 'access')),
  mkdir: (path) => oneTrip(path),
  copyFile: (from, to) => oneTrip(from, () => void copy(from, to), fileAt(from).size),
  rename: (from, to) => oneTrip(from, () => void (copy(from, to) && remove(from).result())),
  readdir: (path) => oneTrip(path, () => {
    const inside = [...files].filter(([name, file]) => name.startsWith(`${keyOf(path)}/`) && !file.isDeleted);
    return [...new Set(inside.map(([name]) => name.slice(keyOf(path).length + 1).split('/')[0]))].sort();
  }),
  readFile(path, options) {
    const encoding = typeof options === 'string' ? options : options?.encoding;
    if (options?.signal) require('errors').unmodelled("readFile's signal");
    const result = () =>
      encoding ? contentOf(existing(path, 'open')).toString(encoding) : contentOf(existing(path, 'open'));
    return fileAt(path).isDeleted
      ? oneTrip(path, result)
      : { work: ['readFile', fileAt(path).size, fileAt(path).latency], result };
  },
};

/** @type {Record<string, import('./pool').Plan>} */
const BY_DESCRIPTOR = {
  open: (path, flags = 'r') => oneTrip(path, () => {
    if (String(flags).startsWith('w')) store(path, '', false);
    existing(path, 'open');
    descriptors.set(nextDescriptor, { path: keyOf(path), position: 0 });
    return nextDescriptor++;
  }),
  close: (fd) => ({ work: ['fileCall'], result: () => void descriptors.delete(fd) }),
  fstat: (fd) => ({ work: ['fileCall'], result: () => statsOf(fileAt(fd)) }),
  fsync: (fd) => oneTrip(fd),
};

const read = (fd, buffer, offset = 0, length = buffer.length - offset, position = null) => ({
  work: ['fileCall', Math.min(length, fileAt(fd).size)],
  result() {
    const start = position ?? descriptors.get(fd).position;
    const bytes = contentOf(fileAt(fd), start, start + length);
    buffer.set(bytes, offset);
    if (position === null) descriptors.get(fd).position += bytes.length;
    return { bytesRead: bytes.length, buffer };
  },
});
const writeTo = (fd, buffer) => ({
  work: ['fileCall', buffer.length],
  result() {
    if (fd === 1 || fd === 2) host.write(String(buffer), fd === 2);
    else store(fd, buffer, true);
    return { bytesWritten: buffer.length, buffer };
  },
});

class FileHandle {
  /** @param {number} fd */
  constructor(fd) {
    this.fd = fd;
  }

  close() { return promised(BY_DESCRIPTOR.close)(this.fd); }
  stat() { return promised(BY_DESCRIPTOR.fstat)(this.fd); }
  read(...values) { return promised(read)(this.fd, ...values); }
  write(data) { return promised(writeTo)(this.fd, data); }
}
refuseMembers(
  'FileHandle',
  FileHandle.prototype,
  'readFile writeFile appendFile createReadStream createWriteStream readLines truncate sync',
);

function openHandle(...values) {
  const { work, result } = BY_DESCRIPTOR.open(...values);
  return { work, result: () => new FileHandle(result()) };
}

const constants = { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 };
const promises = {
  constants,
  ...Object.fromEntries(Object.entries({ ...BY_PATH, open: openHandle }).map(([name, plan]) => [name, promised(plan)])),
};
const api = {
  ...bothForms({ ...BY_PATH, ...BY_DESCRIPTOR }),
  close: (fd, callback = () => {}) => withCallback(BY_DESCRIPTOR.close)(fd, callback),
  read: withCallback(read, Object.values),
  write: withCallback(writeTo, Object.values),
  readSync: (...values) => blocking(read)(...values).bytesRead,
  writeSync: (...values) => blocking(writeTo)(...values).bytesWritten,
  existsSync: blocking((path) => oneTrip(path, () => !fileAt(path).isDeleted)),
  createReadStream: (path, options) => new (require('fs/streams').ReadStream)(path, options),
  constants,
  promises: require('errors').complete('fs.promises', promises),
};

module.exports = { api, describe };
