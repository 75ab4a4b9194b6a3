// `node:async_hooks`, without the hooks: `AsyncLocalStorage` and `AsyncResource`.
'use strict';
const host = require('host');
const { needFunction, standIn, unmodelled } = require('errors');
const { MAJOR, needType } = require('util/checks');
const { within, startCarrying } = require('async_hooks/context');

/** The main script's is 1. */
let lastId = 1;

/** @param {number} id @returns {number} */
function invented(id) {
  standIn("the script read an async id, which counts only the script's own `AsyncResource` objects");
  return id;
}

class AsyncResource {
  #stores = host.locals();
  #id = ++lastId;
  #trigger;

  /** @param {string} type @param {number | {triggerAsyncId?: number}} [options] */
  constructor(type, options) {
    needType(type, 'type', 'string');
    this.#trigger = typeof options === 'number' ? options : options?.triggerAsyncId;
  }

  runInAsyncScope(action, self, ...values) { return within(this.#stores, action, self, values); }
  asyncId() { return invented(this.#id); }
  triggerAsyncId() { return this.#trigger ?? invented(1); }
  /** Only a hook would hear of it. */
  emitDestroy() { return this; }

  /** @param {Function} action @param {unknown} [self] @returns {Function} */
  bind(action, self) {
    const [resource, { length }] = [this, needFunction(action, 'fn')];
    const bound = function (...values) {
      return resource.runInAsyncScope(action, self === undefined ? this : self, ...values);
    };
    return Object.defineProperty(bound, 'length', { value: length });
  }

  static bind(action, type, self) {
    return new AsyncResource(type || 'bound').bind(action, self);
  }
}

class AsyncLocalStorage {
  /** `disable` replaces it, and so forgets every store. */
  #key = {};
  #fallback;
  #name;

  /** @param {{defaultValue?: unknown, name?: string}} [options] */
  constructor(options = {}) {
    startCarrying();
    if (MAJOR >= 24) ({ defaultValue: this.#fallback, name: this.#name } = needType(options, 'options', 'object'));
  }

  get name() { return `${this.#name ?? ''}`; }
  enterWith(store) { host.setLocals(new Map(host.locals()).set(this.#key, store)); }
  exit(action, ...values) { return this.run(undefined, action, ...values); }
  disable() { this.#key = {}; }

  getStore() {
    const stores = host.locals();
    return stores?.has(this.#key) ? stores.get(this.#key) : this.#fallback;
  }

  /** What `action` enters into another storage outlasts it. */
  run(store, action, ...values) {
    const [key, outer] = [this.#key, host.locals()];
    if (Object.is(store, this.getStore())) return Reflect.apply(action, null, values);
    const inner = new Map(outer).set(key, store);
    host.setLocals(inner);
    try {
      return Reflect.apply(action, null, values);
    } finally {
      const left = host.locals();
      const stores = left === inner ? outer : new Map(left);
      if (left !== inner && outer?.has(key)) stores.set(key, outer.get(key));
      else if (left !== inner) stores.delete(key);
      host.setLocals(stores);
    }
  }

  static bind(action) {
    return AsyncResource.bind(action);
  }

  static snapshot() {
    return AsyncResource.bind((action, ...values) => action(...values));
  }
}

/** Libraries make a hook as they load, and enable it only if it is wanted. */
const createHook = () => ({
  enable: () => unmodelled('async_hooks.createHook().enable'),
  disable() { return this; },
});

module.exports = { api: { AsyncLocalStorage, AsyncResource, createHook } };
