// What Node's `setTimeout` and `setInterval` give. The host makes each one, with `_id`, `_onTimeout` and `_idleTimeout`.
'use strict';
const host = require('host');

class Timeout {
  ref() { return reference(this, true); }
  unref() { return reference(this, false); }
  hasRef() { return !this._isUnreferenced; }
  [Symbol.toPrimitive]() { return this._id; }
  [Symbol.dispose]() { this.close(); }
  get _destroyed() { return !host.hasTimer(this._id); }
  get _repeat() { return this._period ?? null; }
  set _repeat(period) { require('errors').unmodelled(`Timeout._repeat = ${period}`); }

  refresh() {
    if (!this._onTimeout) return this;
    host.refreshTimer(this, '_period' in this, ...(this._timerArgs ?? []));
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

const warned = new Set();

/** Node warns of each delay that is too long; Node 24 also of the first that is negative or no number. @param {number} delay */
function warnOfDelay(delay) {
  const [kind, fault] = delay > 0 ? ['Overflow', 'does not fit into a 32-bit signed integer'] : delay < 0 ? ['Negative', 'is a negative number'] : ['NaN', 'is not a number'];
  if (kind !== 'Overflow' && (host.name < 'node24' || warned.has(kind))) return;
  warned.add(kind);
  require('node/process').process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, `Timeout${kind}Warning`);
}

module.exports = { prototype: Timeout.prototype, warnOfDelay };
