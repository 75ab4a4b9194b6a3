// What `setImmediate` gives. The host makes each one, with its task's key in hidden slots.
'use strict';
const host = require('host');

/** @param {Immediate} immediate @returns {[number, number]} */
const taskOf = (immediate) => [host.slot(immediate, 0), host.slot(immediate, 1)];

class Immediate {
  ref() { return reference(this, true); }
  unref() { return reference(this, false); }
  hasRef() { return !this._isUnreferenced && !this._destroyed; }
  get _destroyed() { return !host.isPending(...taskOf(this)); }
  [Symbol.dispose]() { clearImmediate(this); }
}

/** @param {Immediate} immediate @param {boolean} referenced @returns {Immediate} */
function reference(immediate, referenced) {
  immediate._isUnreferenced = !referenced;
  host.referenceImmediate(referenced, ...taskOf(immediate));
  return immediate;
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) host.cancelTask(...taskOf(immediate));
}

module.exports = { setImmediate: host.setImmediate, clearImmediate, prototype: Immediate.prototype };
