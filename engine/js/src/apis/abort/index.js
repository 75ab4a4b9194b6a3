// `AbortController` and `AbortSignal` (DOM, "Aborting ongoing activities").
'use strict';
const host = require('host');
const { Event, EventTarget, fire, defineHandlers } = require('event-target');

/**
 * @type {WeakMap<AbortSignal, {aborted: boolean, reason: unknown, steps: Set<Function>, lateSteps: Set<Function>,
 *   dependents: AbortSignal[], sources?: AbortSignal[]}>}
 */
const states = new WeakMap();
/** Only this file and the scheduler may make a signal. */
const PERMIT = Symbol('permit');
const INSPECT = Symbol.for('nodejs.util.inspect.custom');

const byDefault = () =>
  new DOMException(host.isNode ? 'This operation was aborted' : 'signal is aborted without reason', 'AbortError');

class AbortSignal extends EventTarget {
  constructor(permit) {
    if (permit !== PERMIT) throw new TypeError('Illegal constructor');
    super();
    states.set(this, { aborted: false, reason: undefined, steps: new Set(), lateSteps: new Set(), dependents: [] });
  }

  get aborted() {
    return states.get(this).aborted;
  }

  get reason() {
    return states.get(this).reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  get [Symbol.toStringTag]() { return 'AbortSignal'; }
  [INSPECT](_, options, inspect) { return `${this.constructor.name} ${inspect({ aborted: this.aborted }, options)}`; }

  static abort(reason) {
    const signal = new AbortSignal(PERMIT);
    abort(signal, reason);
    return signal;
  }

  static timeout(ms) {
    if (!(Number(ms) >= 0)) throw new TypeError('AbortSignal.timeout needs zero or more milliseconds');
    const signal = new AbortSignal(PERMIT);
    const message = host.isNode ? 'The operation was aborted due to timeout' : 'signal timed out';
    host.afterDelay(host.site(), () => abort(signal, new DOMException(message, 'TimeoutError'), true), Math.trunc(ms));
    return signal;
  }

  static any(signals) {
    return follow(new AbortSignal(PERMIT), signals);
  }
}
defineHandlers(AbortSignal.prototype, 'abort');

/**
 * Has `signal` abort with the first of `signals` that does.
 * @param {AbortSignal} signal
 * @param {Iterable<AbortSignal>} signals
 */
function follow(signal, signals) {
  const given = [...signals];
  const first = given.find((source) => source.aborted);
  if (first) abort(signal, first.reason);
  states.get(signal).sources = first ? [] : given.flatMap((source) => states.get(source).sources ?? [source]);
  for (const source of states.get(signal).sources) states.get(source).dependents.push(signal);
  return signal;
}

/** @param {AbortSignal} signal @param {unknown} [reason] @param {boolean} [stackIsEmpty] */
function abort(signal, reason = byDefault(), stackIsEmpty = false) {
  if (signal.aborted) return;
  const all = [...new Set([signal, ...states.get(signal).dependents])].filter((each) => !each.aborted);
  for (const each of all) Object.assign(states.get(each), { aborted: true, reason });
  for (const each of all) {
    const { steps, lateSteps } = states.get(each);
    for (const step of steps) step();
    fire(each, new Event('abort'), stackIsEmpty);
    for (const step of lateSteps) step();
    steps.clear();
    lateSteps.clear();
  }
}

/**
 * Runs `step` ahead of the signal's listeners, or behind them.
 * @param {AbortSignal} signal @param {() => void} step @param {boolean} [isLate] @returns {() => void} what undoes that
 */
function whenAborted(signal, step, isLate = false) {
  if (!states.has(signal)) throw new TypeError('`signal` must be an AbortSignal');
  const steps = states.get(signal)[isLate ? 'lateSteps' : 'steps'].add(step);
  return () => void steps.delete(step);
}

class AbortController {
  #signal;

  constructor(permit, signal) {
    this.#signal = permit === PERMIT ? signal : new AbortSignal(PERMIT);
  }

  get signal() {
    return this.#signal;
  }

  abort(reason) {
    abort(this.#signal, reason);
  }

  get [Symbol.toStringTag]() { return 'AbortController'; }
  [INSPECT](_, options, inspect) { return `${this.constructor.name} ${inspect({ signal: this.signal }, options)}`; }
}

module.exports = { AbortController, AbortSignal, PERMIT, whenAborted, follow };
