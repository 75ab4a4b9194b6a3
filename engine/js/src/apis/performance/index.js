// `performance`: the virtual clock, marks and measures.
'use strict';
const host = require('host');

let loaded;
const timeline = () => (loaded ??= require('performance/timeline'));

/** @param {string | number} mark @returns {number} */
function timeOf(mark) {
  const time = typeof mark === 'number' ? mark : timeline().kept.mark.get(`${mark}`)?.at(-1).startTime;
  if (time === undefined) throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return time;
}

/** @param {'PerformanceMark' | 'PerformanceMeasure'} kind @param {...unknown} fields */
const add = (kind, ...fields) => timeline().publish(new (timeline()[kind])(...fields));

/** @param {string} [type] @param {string} [name] */
function select(type, name) {
  if (type !== undefined && !['mark', 'measure'].includes(type)) require('errors').unmodelled(`${type} entries`);
  const listsOf = (byName) => (name === undefined ? [...byName.values()] : [byName.get(`${name}`) ?? []]);
  return timeline().select([timeline().kept.mark, timeline().kept.measure].flatMap(listsOf).flat(), type);
}

/** @param {string} type @param {string} [name] */
const clear = (type, name) => void timeline().kept[type][name === undefined ? 'clear' : 'delete'](`${name}`);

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
  mark: (name, options) => add('PerformanceMark', name, options),
  measure(name, from, to) {
    const { start, end = to, duration, detail } = typeof from === 'object' && from ? from : { start: from };
    const last =
      end !== undefined
        ? timeOf(end)
        : start !== undefined && duration !== undefined
          ? timeOf(start) + duration
          : host.now();
    const first = start !== undefined ? timeOf(start) : last - (duration ?? last);
    return add('PerformanceMeasure', 'measure', name, first, last - first, detail);
  },
  getEntries: () => select(),
  getEntriesByName: (name, type) => select(type, name),
  getEntriesByType: (type) => select(type),
  clearMarks: (name) => clear('mark', name),
  clearMeasures: (name) => clear('measure', name),
  ...(host.isNode && { eventLoopUtilization }),
});

module.exports = { performance };
