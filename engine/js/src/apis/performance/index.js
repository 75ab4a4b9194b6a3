// `performance`: the virtual clock, marks and measures.
'use strict';
const host = require('host');

/** @typedef {{name: string, entryType: string, startTime: number, duration: number, detail: unknown}} Entry */
/** @type {Entry[]} */
let entries = [];
const latestMarks = new Map();

/** @param {string | number} mark @returns {number} */
function timeOf(mark) {
  if (typeof mark === 'number') return mark;
  if (latestMarks.has(mark)) return latestMarks.get(mark);
  throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
}

/**
 * @param {string} entryType
 * @param {string} name
 * @param {number} startTime
 * @param {number} duration
 * @param {unknown} detail
 */
function add(entryType, name, startTime, duration, detail = null) {
  entries.push({ name: String(name), entryType, startTime, duration, detail });
  return entries.at(-1);
}

/** @param {string} [type] @param {string} [name] */
const matches = (type, name) => (entry) =>
  (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name;
const select = (type, name) => entries.filter(matches(type, name)).sort((a, b) => a.startTime - b.startTime);

/** @param {string} type @param {string} [name] */
function clear(type, name) {
  entries = entries.filter((entry) => !matches(type, name)(entry));
}

/** @typedef {{idle: number, active: number, utilization: number}} Usage */
/** @param {Usage} [first] @param {Usage} [second] @returns {Usage} */
function eventLoopUtilization(first, second) {
  const present = { idle: host.idleTime(), active: host.peekClock() - host.idleTime() };
  const [later, earlier] = second ? [first, second] : [present, first ?? { idle: 0, active: 0 }];
  const [idle, active] = [later.idle - earlier.idle, later.active - earlier.active];
  return { idle, active, utilization: active / (idle + active) || 0 };
}

const performance = require('errors').completeLazily('performance', {
  now: host.now,
  get timeOrigin() {
    return require('date').EPOCH;
  },
  mark(name, { startTime = host.now(), detail } = {}) {
    latestMarks.set(String(name), startTime);
    return add('mark', name, startTime, 0, detail);
  },
  measure(name, from, to) {
    const { start, end = to, duration, detail } = typeof from === 'object' && from ? from : { start: from };
    const last =
      end !== undefined
        ? timeOf(end)
        : start !== undefined && duration !== undefined
          ? timeOf(start) + duration
          : host.now();
    const first = start !== undefined ? timeOf(start) : last - (duration ?? last);
    return add('measure', name, first, last - first, detail);
  },
  getEntries: () => select(),
  getEntriesByName: (name, type) => select(type, name),
  getEntriesByType: (type) =>
    ['mark', 'measure'].includes(type) ? select(type) : require('errors').unmodelled(`${type} entries`),
  clearMarks(name) {
    if (name === undefined) latestMarks.clear();
    latestMarks.delete(name);
    clear('mark', name);
  },
  clearMeasures: (name) => clear('measure', name),
  ...(host.isNode && { eventLoopUtilization }),
});

module.exports = { performance };
