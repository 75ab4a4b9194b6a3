// The files that a script sees: what it has declared, written or removed, then the project's real files, then
// stand-ins. Nothing is ever written to disk.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { standIn, wrongType } = require('errors');
const { Entry } = require('fs/entry');

const FAULTS = {
  EPERM: [1, 'operation not permitted'],
  ENOENT: [2, 'no such file or directory'],
  EBADF: [9, 'bad file descriptor'],
  EEXIST: [17, 'file already exists'],
  ENOTDIR: [20, 'not a directory'],
  EISDIR: [21, 'illegal operation on a directory'],
  EINVAL: [22, 'invalid argument'],
  ENOTEMPTY: [39, 'directory not empty'],
};
const STAND_INS_NAMED = 3;

/** By absolute path; `null` where there is known to be nothing. @type {Map<string, Entry | null>} */
const entries = new Map([['/', new Entry(true)], ['/tmp', new Entry(true)]]);
/** The folders that the script has made. All that is in them is known. @type {WeakSet<Entry>} */
const ownFolders = new WeakSet();
const named = new Set();

/** @param {string} code @param {string} syscall @param {string} [path] @param {string} [dest] @returns {Error} */
function systemError(code, syscall, path, dest) {
  const [number, words] = FAULTS[code];
  const where = [path, dest].filter((each) => each !== undefined).map((each) => ` '${each}'`).join(' ->');
  const error = Object.assign(new Error(`${code}: ${words}, ${syscall}${where}`), { errno: -number, code, syscall });
  return Object.assign(error, path !== undefined && { path }, dest !== undefined && { dest });
}

const parentOf = (key) => key.slice(0, key.lastIndexOf('/')) || '/';
const nameOf = (key) => key.slice(key.lastIndexOf('/') + 1);

/** @param {string} key @returns {Entry | null | undefined} `undefined` where a stand-in may be used */
function lookUp(key) {
  if (entries.has(key)) return entries.get(key);
  const parent = lookUp(parentOf(key));
  if (parent === null || parent?.isFolder === false || ownFolders.has(parent)) return null;
  const size = host.realSize(key);
  if (size === undefined) return undefined;
  entries.set(key, size < 0 ? new Entry(true) : new Entry(false, size, () => Buffer.from(host.realBytes(key))));
  return entries.get(key);
}

/** The first frame that is not the glue's. */
const isCalledByPackage = () =>
  /^\s*at (?!.*<glue>|.*\(native\)).*$/m.exec(new Error().stack)?.[0].includes('node_modules/');

/** A path as the script gave it, and what is there. */
class Place {
  /** @param {string | Uint8Array | URL} given @param {string} [name] of the argument */
  constructor(given, name = 'path') {
    if (given instanceof Uint8Array) this.path = Buffer.from(given).toString();
    else if (given?.href && given.protocol) this.path = require('url/module').api.fileURLToPath(given);
    else if (typeof given === 'string') this.path = given;
    else throw wrongType(name, 'of type string or an instance of Buffer or URL', given);
    if (this.path.includes('\0')) throw require('util/checks').wrongValue(name, given, 'must be without null bytes');
    this.key = require('path').resolve(this.path);
    // A package looks for files that may well be absent, such as a static server for each request.
    if (lookUp(this.key) === undefined && isCalledByPackage()) entries.set(this.key, null);
  }

  /** What really is there. @returns {Entry | undefined} */
  get entry() { return (this.path && lookUp(this.key)) || undefined; }
  get parent() { return new Place(parentOf(this.key)); }
  get #mayStandIn() { return Boolean(this.path && host.settings.file_stand_ins) && lookUp(this.key) === undefined; }
  /** What is there, or would stand in. @returns {Entry | undefined} */
  get expected() { return this.#mayStandIn ? new Entry(false, host.settings.default_file_bytes) : this.entry; }

  /** @param {string} name @returns {Place} */
  child(name) { return new Place(`${this.path.replace(/\/+$/, '')}/${name}`); }

  /** @param {string} code @param {string} syscall @param {Place} [dest] */
  error(code, syscall, dest) { return systemError(code, syscall, this.path, dest?.path); }

  /** What is there, or a stand-in. @param {string} syscall @param {boolean} [asFolder] @param {Place} [dest] */
  need(syscall, asFolder = false, dest = undefined) {
    if (this.#mayStandIn) return this.#standIn(asFolder);
    const { entry } = this;
    const isBelowFile = !entry && lookUp(parentOf(this.key))?.isFolder === false;
    const isNoFolder = (asFolder || this.path.endsWith('/')) && entry?.isFolder === false;
    if (isBelowFile || isNoFolder) throw this.error('ENOTDIR', syscall, dest);
    if (!entry) throw this.error('ENOENT', syscall, dest);
    return entry;
  }

  /** @param {boolean} isFolder @returns {Entry} */
  #standIn(isFolder) {
    const size = host.settings.default_file_bytes;
    if (named.size < STAND_INS_NAMED) named.add(this.key);
    const what = `${named.has(this.key) ? this.key : 'another path'} is not among the scenario's files`;
    const given = isFolder ? 'an empty folder' : `a file of ${size} times "x"`;
    standIn(`${what}, so ${given} stood in. Declare it with sim.file, or get ENOENT with -p host.file_stand_ins=false`);
    return isFolder ? new Entry(true) : new Entry(false, size);
  }

  /** Whether something can be made here. */
  get hasParent() {
    const { parent } = this;
    return parent.#mayStandIn || Boolean(parent.entry?.isFolder);
  }

  /** Makes a new file or folder. @param {Entry} entry @param {string} syscall @returns {Entry} */
  create(entry, syscall) {
    if (!this.hasParent) throw this.error(this.parent.entry ? 'ENOTDIR' : 'ENOENT', syscall);
    this.parent.need(syscall, true).mtimeMs = Date.now();
    if (entry.isFolder) ownFolders.add(entry);
    return this.put(entry);
  }

  /** Puts it here, with any folders that lead to it. @param {Entry} entry @returns {Entry} */
  put(entry) {
    const { parent } = this;
    (parent.entry?.isFolder ? parent.entry : parent.put(new Entry(true))).names.add(nameOf(this.key));
    entries.set(this.key, entry);
    return entry;
  }

  /** With all that is below it. */
  remove() {
    if (this.entry?.isFolder) for (const name of this.list()) this.child(name).remove();
    const parent = lookUp(parentOf(this.key));
    parent?.names.delete(nameOf(this.key));
    if (parent && this.entry) parent.mtimeMs = Date.now();
    entries.set(this.key, null);
  }

  /** The names in a folder. @returns {string[]} */
  list() {
    const real = ownFolders.has(this.entry) ? [] : (host.realNames(this.key) ?? []);
    const all = new Set([...real, ...(this.entry?.names ?? [])]);
    return [...all].filter((name) => lookUp(`${this.key === '/' ? '' : this.key}/${name}`)).sort();
  }
}

/**
 * `sim.file`.
 * @param {string} path
 * @param {{size?: number, content?: string | Uint8Array, latency?: number}} details
 */
function describe(path, { size, content, latency = 0 }) {
  if (!((size ?? 0) >= 0 && latency >= 0)) host.refuse("a file's size and latency must be zero or more");
  const [place, bytes] = [new Place(path), content === undefined ? undefined : Buffer.from(content)];
  // With only a latency, a real file keeps its content.
  const kept = size === undefined && !bytes && place.entry;
  const entry =
    kept || new Entry(false, size ?? bytes?.length ?? host.settings.default_file_bytes, bytes && (() => bytes));
  place.put(entry).latency = latency;
}

module.exports = { Place, systemError, describe };
