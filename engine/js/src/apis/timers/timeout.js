// What Node's `setTimeout` and `setInterval` give. The host makes each one, with its state in hidden slots.
'use strict';
const host = require('host');

const [ID, CALLBACK, DELAY, REPEATS] = [0, 1, 2, 3];

class Timeout {
  ref() { return reference(this, true); }
  unref() { return reference(this, false); }
  hasRef() { return !this._isUnreferenced; }
  [Symbol.toPrimitive]() { return host.slot(this, ID); }
  [Symbol.dispose]() { this.close(); }
  get _destroyed() { return !host.hasTimer(+this); }
  get _onTimeout() { return host.slot(this, CALLBACK) ?? null; }
  /** Old code stops a timer through these two. */
  set _onTimeout(callback) {
    if (callback && !this._destroyed) require('errors').unmodelled("replacing a timer's `_onTimeout`");
    this.close();
  }
  set _idleTimeout(delay) {
    if (delay !== -1) require('errors').unmodelled(`Timeout._idleTimeout = ${delay}`);
    this.close();
  }
  get _idleTimeout() {
    const delay = host.slot(this, DELAY);
    const least = host.settings.min_delay_ms;
    return !this._onTimeout ? -1 : delay >= least && delay < 2 ** 31 ? delay : least;
  }
  get _repeat() { return host.slot(this, REPEATS) ? this._idleTimeout : null; }
  set _repeat(period) { require('errors').unmodelled(`Timeout._repeat = ${period}`); }

  refresh() {
    if (!this._onTimeout) return this;
    host.refreshTimer(this);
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
  host.referenceTimer(+timeout, referenced);
  return timeout;
}

const warned = new Set();

/**
 * Node warns of each delay that is too long; Node 24 also of the first that is negative or no number.
 * @param {number} delay
 */
function warnOfDelay(delay) {
  const [kind, fault] =
    delay > 0
      ? ['Overflow', 'does not fit into a 32-bit signed integer']
      : delay < 0
        ? ['Negative', 'is a negative number']
        : ['NaN', 'is not a number'];
  if (kind !== 'Overflow' && (!host.settings.warns_of_bad_delay || warned.has(kind))) return;
  warned.add(kind);
  require('process').process.emitWarning(
    `${delay} ${fault}.\nTimeout duration was set to 1.`,
    `Timeout${kind}Warning`,
  );
}

module.exports = { prototype: Timeout.prototype, warnOfDelay };
