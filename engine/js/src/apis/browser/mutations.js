// `MutationObserver` (DOM, "Mutation observers").
'use strict';
const host = require('host');

/** @type {WeakMap<object, Map<MutationObserver, Record<string, any>>>} */
const registrations = new WeakMap();
/** @type {Set<MutationObserver>} */
const pending = new Set();
let observersMade = 0;
let isQueued = false;
/**
 * @type {(observer: MutationObserver) => {age: number, callback: Function, records: object[], targets: Set<object>}}
 */
let stateOf;

class MutationObserver {
  #state;

  constructor(callback) {
    this.#state = {
      age: observersMade++,
      callback: require('errors').needFunction(callback),
      records: [],
      targets: new Set(),
    };
  }

  static {
    stateOf = (observer) => observer.#state;
  }

  observe(target, given = {}) {
    const options = {
      attributes: 'attributeOldValue' in given || 'attributeFilter' in given,
      characterData: 'characterDataOldValue' in given,
      ...given,
    };
    if (!target?.nodeType)
      throw new TypeError("Failed to execute 'observe' on 'MutationObserver': parameter 1 is not of type 'Node'.");
    if (!options.attributes && !options.characterData && !options.childList) {
      throw new TypeError(
        "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
      );
    }
    registrations.set(target, (registrations.get(target) ?? new Map()).set(this, options));
    this.#state.targets.add(target);
  }

  disconnect() {
    for (const target of this.#state.targets) registrations.get(target).delete(this);
    this.#state.targets.clear();
    this.takeRecords();
  }

  takeRecords() {
    return this.#state.records.splice(0);
  }
}

/** One microtask serves all observers, oldest first. */
function notify() {
  isQueued = false;
  const observers = [...pending].sort((a, b) => stateOf(a).age - stateOf(b).age);
  pending.clear();
  for (const observer of observers) {
    const records = observer.takeRecords();
    try {
      if (records.length) stateOf(observer).callback.call(observer, records, observer);
    } catch (error) {
      host.report(error);
    }
  }
}

/**
 * @param {'attributes' | 'characterData' | 'childList'} type
 * @param {object} target
 * @param {Record<string, unknown>} details
 */
function noteMutation(type, target, details) {
  if (target.isConnected) host.invalidate();
  const wantsOldValue = new Map();
  for (let node = target; node; node = node.parentNode) {
    for (const [observer, options] of registrations.get(node) ?? []) {
      const isFiltered = type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false;
      if (!options[type] || isFiltered || (node !== target && !options.subtree)) continue;
      wantsOldValue.set(
        observer,
        wantsOldValue.get(observer) || options[type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue'],
      );
    }
  }
  for (const [observer, wantsIt] of wantsOldValue) {
    const record = { type, target, addedNodes: [], removedNodes: [], attributeName: null, ...details };
    stateOf(observer).records.push({ ...record, oldValue: wantsIt ? (details.oldValue ?? null) : null });
    pending.add(observer);
    if (!isQueued)
      host.queueMicrotask(require('sim').sim.named(stateOf(observer).callback.name || 'MutationObserver', notify));
    isQueued = true;
  }
}

module.exports = { MutationObserver, noteMutation };
