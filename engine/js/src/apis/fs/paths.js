// The calls that take a path and open nothing. Their numbers of trips were counted on real Node.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { coded } = require('errors');
const { COPYFILE_EXCL, O_RDWR } = require('fs/constants');
const { Dirent, Entry, Stats } = require('fs/entry');
const { openAt, setMode, setTimes, trip } = require('fs/open-files');
const { Place } = require('fs/tree');
const { optionsOf } = require('fs/whole-files');

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

/**
 * @param {string} path @param {(place: Place) => unknown} act
 * @param {(place: Place) => number} [count] how many trips it takes
 * @returns {import('../pool').Call}
 */
function at(path, act, count = () => 1) {
  const place = new Place(path);
  const before = Array.from({ length: count(place) }, (_, nth) => trip(0, nth ? 0 : place.entry?.latency));
  return { work: before.pop(), before, result: () => act(place) };
}

/** @param {string} name @param {string | object} [options] @returns {string | Buffer} */
function encoded(name, options) {
  const { encoding } = optionsOf(options);
  return !encoding ? name : encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}

/** @param {string} syscall @returns {import('../pool').Plan} */
const stat = (syscall) => (path, options) =>
  at(path, (place) =>
    options?.throwIfNoEntry === false && !place.entry ? undefined : new Stats(place.need(syscall), options),
  );

/** A folder, and those above it that are missing too, from the top. @param {Place} place @returns {Place[]} */
const missingLevels = (place) => (place.entry ? [] : [...missingLevels(place.parent), place]);

/** @param {Place} place @param {number | string} [mode] */
function makeFolder(place, mode) {
  if (place.entry) throw place.error('EEXIST', 'mkdir');
  place.create(new Entry(true).madeNow(mode), 'mkdir');
}

/** libuv tries the deepest level first, and walks up and down again. @type {import('../pool').Plan} */
function mkdir(path, options) {
  const mode = typeof options === 'object' ? options?.mode : options;
  if (!options?.recursive) return at(path, (place) => makeFolder(place, mode));
  return at(path, (place) => {
    const levels = missingLevels(place);
    for (const level of place.entry?.isFolder === false ? [place] : levels) makeFolder(level, mode);
    return levels[0]?.key;
  }, (place) => (place.entry ? 2 : 2 * missingLevels(place).length - 1));
}

/** The folders that a listing visits, level by level. @param {Place} top @param {boolean} goesDown */
function foldersFrom(top, goesDown) {
  const folders = [top];
  for (const folder of goesDown ? folders : []) {
    for (const name of folder.list()) if (folder.child(name).entry.isFolder) folders.push(folder.child(name));
  }
  return folders;
}

/** @type {import('../pool').Plan} */
function readdir(path, options) {
  const { recursive, withFileTypes } = optionsOf(options);
  return at(path, (top) => {
    top.need('scandir', true);
    return foldersFrom(top, recursive).flatMap((folder) =>
      folder.list().map((name) => {
        const { entry, key } = folder.child(name);
        if (withFileTypes) return new Dirent(encoded(name, options), entry.isFolder ? 2 : 1, folder.path);
        return encoded(key.slice(top.key.length).replace(/^\//, ''), options);
      }),
    );
  }, (top) => foldersFrom(top, recursive).length);
}

/** A file takes `lstat` and `unlink`. A full folder is tried, listed and tried again, and its entries go together. */
function tripsToRemove(place) {
  const names = place.entry?.isFolder ? place.list() : [];
  return names.reduce((most, name) => Math.max(most, 4 + tripsToRemove(place.child(name))), 2);
}

/** @type {import('../pool').Plan} */
function rm(path, { force, recursive } = {}) {
  const isRefused = (place) => place.entry?.isFolder && !recursive;
  return at(path, (place) => {
    if (isRefused(place)) {
      const error = coded(
        Error,
        'ERR_FS_EISDIR',
        `Path is a directory: rm returned EISDIR (is a directory) ${place.path}`,
      );
      throw Object.assign(error, { errno: 21, syscall: 'rm', path: place.path });
    }
    if (!force) place.need('lstat');
    place.remove();
  }, (place) => (isRefused(place) ? 1 : force && !place.entry ? 2 : place.expected ? 1 + tripsToRemove(place) : 1));
}

/** @param {Place} from @param {Place} to @param {string} syscall */
function move(from, to, syscall) {
  const entry = from.need(syscall, false, to);
  if (from.key === to.key) return;
  const fault =
    (!to.hasParent && 'ENOENT') ||
    (to.key.startsWith(`${from.key}/`) && 'EINVAL') ||
    (to.entry && to.entry.isFolder !== entry.isFolder && (entry.isFolder ? 'ENOTDIR' : 'EISDIR')) ||
    (to.entry?.isFolder && to.list().length > 0 && 'ENOTEMPTY');
  if (fault) throw from.error(fault, syscall, to);
  to.create(entry.isFolder ? new Entry(true) : entry, syscall);
  if (entry.isFolder) for (const name of from.list()) move(from.child(name), to.child(name), syscall);
  from.remove();
}

/** @type {import('../pool').Plan} */
function copyFile(source, dest, mode) {
  const [from, to] = [new Place(source, 'src'), new Place(dest, 'dest')];
  const result = () => {
    const entry = from.need('copyfile', false, to);
    const fault =
      (!to.hasParent && 'ENOENT') ||
      (to.entry && mode & COPYFILE_EXCL && 'EEXIST') ||
      ((entry.isFolder || to.entry?.isFolder) && 'EISDIR');
    if (fault) throw from.error(fault, 'copyfile', to);
    to.create(entry.copy(), 'copyfile');
  };
  return { work: trip(from.expected?.size, from.entry?.latency), result };
}

/** @param {(place: Place) => number} [count] @returns {import('../pool').Plan} */
const realpath = (count) => (path, options) =>
  at(path, (place) => place.need('realpath') && encoded(place.key, options), count);

/** @type {Record<string, import('../pool').Plan>} */
const BY_PATH = {
  access: (path) => at(path, (place) => void place.need('access')),
  chmod: (path, mode) => at(path, (place) => setMode(place.need('chmod'), mode)),
  copyFile,
  lstat: stat('lstat'),
  mkdir,
  mkdtemp(prefix, options) {
    const suffix = Array.from({ length: 6 }, () => LETTERS[Math.floor(host.random() * LETTERS.length)]).join('');
    return at(new Place(prefix, 'prefix').path + suffix, (place) => {
      place.create(new Entry(true).madeNow(0o700), 'mkdtemp');
      return encoded(place.path, options);
    });
  },
  readdir,
  // There are no links.
  readlink: (path) =>
    at(path, (place) => {
      throw place.error(place.entry ? 'EINVAL' : 'ENOENT', 'readlink');
    }),
  realpath: realpath(),
  rename(path, dest) {
    const to = new Place(dest, 'newPath');
    return at(path, (from) => move(from, to, 'rename'));
  },
  rm,
  rmdir: (path, options) =>
    options?.recursive
      ? rm(path, options)
      : at(path, (place) => {
          place.need('rmdir', true);
          if (place.list().length > 0) throw place.error('ENOTEMPTY', 'rmdir');
          place.remove();
        }),
  stat: stat('stat'),
  truncate: (path, size) =>
    at(
      path,
      (place) => openAt(place, O_RDWR).entry.resize(Math.max(0, size ?? 0)),
      (place) => (place.expected ? 3 : 1),
    ),
  unlink: (path) =>
    at(path, (place) => {
      if (place.need('unlink').isFolder) throw place.error('EISDIR', 'unlink');
      place.remove();
    }),
  utimes: (path, ...times) => at(path, (place) => setTimes(place.need('utime'), ...times)),
};

/** Only what really is there exists, though a stand-in could be read. @type {import('../pool').Plan} */
function exists(path) {
  const isPath = typeof path === 'string' ? !path.includes('\0') : path instanceof Uint8Array || path?.href;
  return isPath ? at(path, (place) => Boolean(place.entry)) : { result: () => false };
}

/** The callback form of `realpath` looks at each level in turn. */
const realpathByLevel = realpath((place) => place.key.split('/').length - 1);

module.exports = { BY_PATH, exists, realpathByLevel };
