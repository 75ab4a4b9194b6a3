// `MutationObserver` (DOM, "Mutation observers").
'use strict';
const host = require('host');
const { fixedList } = require('dom/lists');
const { page } = require('dom/page');

/** @type {WeakMap<Node, Map<MutationObserver, MutationObserverInit>>} */
const registrations = new WeakMap();
/** A node that was taken out of an observed tree stays observed until the records are delivered. */
const lingering = new Map();
/** @type {Set<MutationObserver>} */
const pending = new Set();
let observersMade = 0;
/** @type {(observer: MutationObserver) => {age: number, callback: Function, records: object[], targets: Set<Node>}} */
let stateOf;

class MutationObserver {
  #state;

  constructor(callback) {
    require('errors').needFunction(callback);
    this.#state = { age: observersMade++, callback, records: [], targets: new Set() };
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

class MutationRecord {
  constructor(type, target, details, wantsOldValue) {
    const { added = [], removed = [], previous = null, next = null, attributeName = null, oldValue = null } = details;
    Object.assign(this, {
      type, target, addedNodes: fixedList(added), removedNodes: fixedList(removed), previousSibling: previous,
      nextSibling: next, attributeName, attributeNamespace: null, oldValue: wantsOldValue ? oldValue : null,
    });
  }
}

/** One microtask serves all observers, oldest first. */
function notify() {
  const observers = [...pending].sort((a, b) => stateOf(a).age - stateOf(b).age);
  pending.clear();
  lingering.clear();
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
 * @param {'attributes' | 'characterData' | 'childList'} type @param {Node} target
 * @param {{added?: Node[], removed?: Node[], previous?: Node, next?: Node, attributeName?: string, oldValue?: string}}
 *   details
 */
function noteMutation(type, target, details) {
  if (target.isConnected && page.isBuilt) {
    host.invalidate();
    page.onChange?.(target);
  }
  if (observersMade === 0) return;
  const wantsOldValue = new Map();
  for (let node = target; node; node = node.parentNode ?? lingering.get(node)) {
    for (const [observer, options] of registrations.get(node) ?? []) {
      const isFiltered = type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false;
      if (!options[type] || isFiltered || (node !== target && !options.subtree)) continue;
      const option = type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue';
      wantsOldValue.set(observer, wantsOldValue.get(observer) || options[option]);
    }
  }
  for (const [observer, wantsIt] of wantsOldValue) {
    const { records, callback } = stateOf(observer);
    records.push(new MutationRecord(type, target, details, wantsIt));
    if (pending.size === 0) host.queueMicrotask(require('sim').sim.named(callback.name || 'MutationObserver', notify));
    pending.add(observer);
  }
  for (const node of pending.size && target.isConnected ? (details.removed ?? []) : []) lingering.set(node, target);
}

module.exports = { MutationObserver, MutationRecord, noteMutation };
