// `setImmediate`.
'use strict';
const host = require('host');

/** @type {(immediate: unknown) => void} */
let clearImmediate;

class Immediate {
  #task;
  #isReferenced = true;

  /** @param {Function} callback @param {unknown[]} values */
  constructor(callback, values) {
    this.#task = host.setImmediate(callback, this, ...values);
  }

  static {
    clearImmediate = (immediate) => {
      if (immediate instanceof Immediate) host.cancelTask(...immediate.#task);
    };
  }

  /** @param {boolean} referenced */
  #reference(referenced) {
    this.#isReferenced = referenced;
    host.referenceImmediate(referenced, ...this.#task);
    return this;
  }

  ref() { return this.#reference(true); }
  unref() { return this.#reference(false); }
  hasRef() { return this.#isReferenced && host.isPending(...this.#task); }
  get _destroyed() { return !host.isPending(...this.#task); }
  [Symbol.dispose]() { clearImmediate(this); }
}

/** @param {Function} callback @param {unknown[]} values @returns {Immediate} */
function setImmediate(callback, ...values) {
  return new Immediate(callback, values);
}

module.exports = { setImmediate, clearImmediate };
