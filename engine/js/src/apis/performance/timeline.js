// Performance entries and their observers (Performance Timeline; the time of delivery is recorded).
'use strict';
const host = require('host');
const { unmodelled, needFunction, coded } = require('errors');

const SUPPORTED = host.isNode
  ? 'dns function gc http http2 mark measure net resource'.split(' ')
  : JSON.parse(require('names/chromium').PerformanceObserver.split('=')[1]);
const MODELLED = ['mark', 'measure', host.isNode ? 'function' : 'longtask'];

class PerformanceEntry {
  /** @param {string} entryType @param {unknown} name @param {number} startTime @param {number} duration */
  constructor(entryType, name, startTime, duration, detail = null) {
    this.name = `${name}`;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail;
  }

  toJSON() { return { ...this }; }
}

class PerformanceMark extends PerformanceEntry {
  /** @param {unknown} name @param {PerformanceMarkOptions} [options] */
  constructor(name, options) {
    super('mark', name, options?.startTime ?? host.now(), 0, options?.detail);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** @param {PerformanceEntry[]} entries @param {string} [type] @param {string} [name] */
const select = (entries, type, name) => entries
  .filter((entry) => (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name)
  .sort((a, b) => a.startTime - b.startTime);

/** The entries that are kept, by type and name. @type {Record<string, Map<string, PerformanceEntry[]>>} */
const kept = { mark: new Map(), measure: new Map(), longtask: new Map() };
/** @param {string} type @returns {PerformanceEntry[]} */
const keptOf = (type) => select([...(kept[type]?.values() ?? [])].flat());

/** @typedef {{observer: object, callback: Function, types: Set<string>, entries: PerformanceEntry[]}} Watch */
/** Those that observe, and those of them that have news. @type {Set<Watch>} */
const [watching, waiting] = [new Set(), new Set()];
let isQueued = false;

class PerformanceObserverEntryList {
  #entries;

  constructor(entries) { this.#entries = entries; }
  getEntries() { return select(this.#entries); }
  getEntriesByType(type) { return select(this.#entries, type); }
  getEntriesByName(name, type) { return select(this.#entries, type, name); }
}

function deliver() {
  takeLongTasks();
  isQueued = false;
  const served = host.isNode ? [...waiting] : [...watching].filter((watch) => watch.entries.length);
  waiting.clear();
  for (const { observer, callback, entries } of served) {
    const run = () =>
      host.callListener(callback, callback, observer, new PerformanceObserverEntryList(entries.splice(0)), observer);
    if (host.isNode) run();
    else if (entries.length) {
      try {
        run();
      } catch (error) {
        host.report(error);
      }
      host.cleanUpAfterScript();
    }
  }
}

/** @param {Watch} watch @param {PerformanceEntry} entry */
function tell(watch, entry) {
  watch.entries.push(entry);
  waiting.add(watch);
  if (isQueued) return;
  isQueued = true;
  if (host.isNode) host.setImmediate(require('sim').sim.named(watch.callback.name || 'PerformanceObserver', deliver));
  else host.queueTask('dom', host.site(watch.callback), deliver);
}

/** Keeps an entry, if its type is kept, and tells its observers. @template {PerformanceEntry} T @param {T} entry */
function publish(entry) {
  const byName = kept[entry.entryType];
  (byName?.get(entry.name) ?? byName?.set(entry.name, []).get(entry.name))?.push(entry);
  if (watching.size) for (const watch of watching) if (watch.types.has(entry.entryType)) tell(watch, entry);
  return entry;
}

function takeLongTasks() {
  const times = host.isNode || host.thread ? [] : host.takeLongTasks();
  for (let at = 0; at < times.length; at += 2) {
    const { detail: attribution, ...fields } = new PerformanceEntry(
      'longtask',
      'self',
      times[at],
      Math.floor(times[at + 1]),
      [],
    );
    publish(Object.setPrototypeOf({ ...fields, attribution }, PerformanceEntry.prototype));
  }
}

function listenToLongTasks() {
  if (host.isNode || host.thread) return;
  const first = [...watching].find((watch) => watch.types.has('longtask'));
  // The host's task is the delivery, so no other is queued.
  host.listenToLongTasks(host.site(first?.callback), first && (() => ((isQueued = true), deliver())));
}

class PerformanceObserver {
  #watch;

  constructor(callback) {
    this.#watch = { observer: this, callback: needFunction(callback), types: new Set(), entries: [] };
  }

  static get supportedEntryTypes() { return [...SUPPORTED]; }

  /** @param {PerformanceObserverInit} [options] */
  observe({ entryTypes, type, buffered } = {}) {
    if ((entryTypes === undefined) === (type === undefined)) {
      const code = type === undefined ? 'ERR_MISSING_ARGS' : 'ERR_INVALID_ARG_VALUE';
      throw coded(TypeError, code, 'Either "options.entryTypes" or "options.type" must be specified, and not both');
    }
    const types = [...(entryTypes ?? [type])].filter((each) => SUPPORTED.includes(each));
    for (const each of types) {
      // Libraries of metrics watch for it.
      if (each === 'gc') require('errors').standIn('the script observed garbage collections, of which a run has none');
      else if (!MODELLED.includes(each)) unmodelled(`observing \`${each}\` entries`);
    }
    takeLongTasks();
    this.#watch.types = new Set([...(entryTypes ? [] : this.#watch.types), ...types]);
    watching.add(this.#watch);
    listenToLongTasks();
    for (const entry of buffered && type ? keptOf(type) : []) tell(this.#watch, entry);
  }

  takeRecords() {
    takeLongTasks();
    return this.#watch.entries.splice(0);
  }

  disconnect() {
    this.#watch.types.clear();
    this.#watch.entries.length = 0;
    for (const set of [watching, waiting]) set.delete(this.#watch);
    listenToLongTasks();
  }
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  publish,
  kept,
  select,
};
