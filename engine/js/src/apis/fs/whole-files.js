// `readFile`, `writeFile` and `appendFile`, with as many trips through the pool as Node takes for them.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { wrongType } = require('errors');
const { O_CREAT, O_EXCL } = require('fs/constants');
const { bytesOf, flagsOf, openAt, opened, peek, trip } = require('fs/open-files');
const { Place } = require('fs/tree');
const { MAJOR, wrongValue } = require('util/checks');

const CHUNK_BYTES = host.settings.read_chunk_kb * 1024;

/** @param {string | object} [given] an encoding, or options @returns {Record<string, any>} */
function optionsOf(given) {
  if (given != null && typeof given !== 'string' && typeof given !== 'object')
    throw wrongType('options', 'one of type string or object', given);
  const options = typeof given === 'string' ? { encoding: given } : (given ?? {});
  const { encoding } = options;
  if (encoding && encoding !== 'buffer' && !Buffer.isEncoding(encoding))
    throw wrongValue('encoding', encoding, 'is invalid encoding');
  return options;
}

/** @param {number} size @returns {import('../pool').Work[]} */
const inChunks = (size) =>
  Array.from({ length: Math.ceil(size / CHUNK_BYTES) }, (_, nth) =>
    trip(Math.min(CHUNK_BYTES, size - nth * CHUNK_BYTES)),
  );

/**
 * A file that is given by its path is opened first and closed last. One that cannot be opened takes just that trip.
 * @param {any} target a path, a descriptor or a `FileHandle`
 * @param {{flag: string, mode?: number, signal?: AbortSignal}} options
 * @param {(size: number) => import('../pool').Work[]} tripsFor what is done in between, by what is left to read
 * @param {(file: object) => unknown} act
 * @returns {import('../pool').Call}
 */
function withFile(target, { flag, mode, signal }, tripsFor, act) {
  const fd = target?.fd ?? target;
  if (typeof fd === 'number') {
    const before = tripsFor(peek(fd) ? Math.max(0, peek(fd).entry.size - peek(fd).position) : 0);
    return { work: before.pop(), before, signal, result: () => act(opened(fd, 'fstat')) };
  }
  const [place, flags] = [new Place(target), flagsOf(flag)];
  const { entry, expected } = place;
  const opens = flags & O_CREAT ? (entry ? !entry.isFolder && !(flags & O_EXCL) : place.hasParent) : expected;
  const open = trip(0, entry?.latency);
  const result = () => act(openAt(place, flags, mode));
  return opens
    ? { before: [open, ...tripsFor(expected?.size ?? 0)], work: trip(), signal, result }
    : { work: open, result };
}

/** `fstat`, then a read for each chunk. @type {import('../pool').Plan} */
function readFile(target, given) {
  const { encoding, flag = 'r', signal } = optionsOf(given);
  return withFile(target, { flag, signal }, (size) => [trip(), ...(size ? inChunks(size) : [trip()])], (file) => {
    const bytes = file.read(Infinity, null);
    return encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes;
  });
}

/** The promised form writes a chunk at a time, and the others all at once. @returns {import('../pool').Plan} */
const writer = (usualFlag, isPromised) => (target, data, given) => {
  const { encoding, flag = usualFlag, flush, ...rest } = optionsOf(given);
  const bytes = bytesOf(data, encoding);
  const trips = isPromised ? inChunks(bytes.length) : [trip(bytes.length)];
  if (flush && MAJOR >= 20) trips.push(trip());
  return withFile(target, { ...rest, flag }, () => trips, (file) => file.write(bytes, null));
};

/** @param {boolean} isPromised @returns {Record<string, import('../pool').Plan>} */
const wholeFiles = (isPromised) => ({
  readFile,
  writeFile: writer('w', isPromised),
  appendFile: writer('a', isPromised),
});

module.exports = { wholeFiles, optionsOf };
