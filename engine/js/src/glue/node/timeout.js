// What Node's `setTimeout` and `setInterval` give. The host makes each one, with `_id`, `_onTimeout` and `_idleTimeout`.
'use strict';
const host = require('host');

class Timeout {
  ref() { return reference(this, true); }
  unref() { return reference(this, false); }
  hasRef() { return !this._isUnreferenced; }
  [Symbol.toPrimitive]() { return this._id; }
  [Symbol.dispose]() { this.close(); }

  refresh() {
    if (!this._onTimeout) return this;
    host.refreshTimer(this, '_repeat' in this, ...(this._timerArgs ?? []));
    return reference(this, this.hasRef());
  }

  close() {
    host.clearTimeout(this);
    return this;
  }
}

/** @param {Timeout} timeout @param {boolean} referenced @returns {Timeout} */
function reference(timeout, referenced) {
  timeout._isUnreferenced = !referenced;
  host.referenceTimer(timeout._id, referenced);
  return timeout;
}

module.exports = Timeout;
