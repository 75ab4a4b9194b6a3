// One file or folder in memory, and what `stat` and `readdir` say about it.
'use strict';
const { Buffer } = require('buffer');
const { S_IFDIR, S_IFREG } = require('fs/constants');

const BLOCK_BYTES = 4096;
let inodes = 0;

class Entry {
  inode = ++inodes;
  /** What a slow disk adds to the first trip of a call, in ms. */
  latency = 0;
  /** A real file has the time at which scripts start, so that no result depends on the machine. */
  atimeMs = require('date').EPOCH;
  mtimeMs = this.atimeMs;
  birthtimeMs = this.atimeMs;
  /** A folder's entries that are known in memory. @type {Set<string>} */
  names = new Set();
  /** Its bytes, with room to grow. @type {Buffer | undefined} */
  #bytes;
  #load;

  /**
   * @param {boolean} isFolder @param {number} [size]
   * @param {() => Buffer} [load] gives the content on first use. Without it, a file is all `x`.
   */
  constructor(isFolder, size = isFolder ? BLOCK_BYTES : 0, load = undefined) {
    Object.assign(this, { isFolder, size, permissions: isFolder ? 0o755 : 0o644 });
    this.#load = load;
  }

  /** @param {number} [start] @param {number} [length] @returns {Buffer} a copy */
  read(start = 0, length = Infinity) {
    const count = Math.max(0, Math.min(length, this.size - start));
    this.#bytes ??= this.#load?.();
    return this.#bytes ? Buffer.from(this.#bytes.subarray(start, start + count)) : Buffer.alloc(count, 'x');
  }

  /** @param {Uint8Array} bytes @param {number} start */
  write(bytes, start) {
    this.resize(Math.max(this.size, start + bytes.length));
    this.#bytes.set(bytes, start);
  }

  /** Room doubles, so that appending stays linear. @param {number} size */
  resize(size) {
    this.#bytes ??= size ? this.read(0, size) : Buffer.alloc(0);
    if (size > this.#bytes.length) {
      const roomier = Buffer.alloc(Math.max(size, 2 * this.#bytes.length));
      roomier.set(this.#bytes);
      this.#bytes = roomier;
    }
    if (size < this.size) this.#bytes.fill(0, Math.min(size, this.#bytes.length));
    this.size = size;
    this.mtimeMs = Date.now();
  }

  /** A file with the same content. @returns {Entry} */
  copy() {
    const bytes = this.#bytes && this.read();
    return new Entry(false, this.size, bytes ? () => bytes : this.#load).madeNow(this.permissions);
  }

  /** @param {number | string} [mode] as asked for, from which the usual umask is taken */
  madeNow(mode) {
    if (mode != null) this.permissions = (typeof mode === 'string' ? Number.parseInt(mode, 8) : mode) & 0o7755;
    this.atimeMs = this.mtimeMs = this.birthtimeMs = Date.now();
    return this;
  }
}

/** @param {Function} Kind @param {(object: any) => boolean} isFolder */
function addKindTests(Kind, isFolder) {
  Kind.prototype.isDirectory = function () { return isFolder(this); };
  Kind.prototype.isFile = function () { return !isFolder(this); };
  for (const kind of ['BlockDevice', 'CharacterDevice', 'SymbolicLink', 'FIFO', 'Socket']) {
    Kind.prototype[`is${kind}`] = () => false;
  }
}

class Stats {
  /** @param {Entry} entry @param {{bigint?: boolean}} [options] */
  constructor({ isFolder, permissions, inode, size, atimeMs, mtimeMs, birthtimeMs }, options) {
    const mode = (isFolder ? S_IFDIR : S_IFREG) | permissions;
    const blocks = Math.ceil(size / BLOCK_BYTES) * 8;
    const times = { atimeMs, mtimeMs, ctimeMs: mtimeMs, birthtimeMs };
    const fields = { dev: 1, mode, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: BLOCK_BYTES, ino: inode, size, blocks };
    for (const [name, value] of Object.entries({ ...fields, ...times })) {
      this[name] = options?.bigint ? BigInt(Math.floor(value)) : value;
    }
    for (const [name, ms] of Object.entries(times)) {
      this[name.slice(0, -2)] = new Date(ms);
      if (options?.bigint) this[name.replace('Ms', 'Ns')] = this[name] * 1000000n;
    }
  }
}
addKindTests(Stats, ({ mode }) => (Number(mode) & S_IFDIR) !== 0);

const TYPE = Symbol('type');

class Dirent {
  /** @param {string} name @param {1 | 2} type a file or a folder, as libuv numbers them @param {string} parentPath */
  constructor(name, type, parentPath) {
    Object.assign(this, { name, parentPath, [TYPE]: type });
  }

  get path() { return this.parentPath; }
}
addKindTests(Dirent, (dirent) => dirent[TYPE] === 2);

module.exports = { Entry, Stats, Dirent };
