// Listeners, and the dispatch of events to them (DOM, "Dispatching events").
'use strict';
const host = require('host');
const { Event, CustomEvent, MessageEvent, eventClass, stateOf, NOTHING, PHASES } = require('event-target/event');

const { CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE } = PHASES;
// The methods by which a target takes part.
/** `(event, origin)`: the next target up. */
const PARENT = Symbol('parent');
/** `(target)`: what those further up see as the event's target. */
const RETARGET = Symbol('retarget');
/** `(event, path)`: may give `(isPrevented)`, which is called afterwards. */
const BEFORE_DISPATCH = Symbol('beforeDispatch');
/** `(type, count, first)` */
const LISTENERS_CHANGED = Symbol('listenersChanged');

/**
 * @typedef {{callback: Function | {handleEvent: Function}, capture: boolean, once: boolean, passive: boolean,
 *   removed?: boolean}} Listener
 */
/** The listeners of one type. Adding and removing take constant time, however many there are. */
class Listeners {
  /** @type {Set<Listener>} */
  all = new Set();
  /** By callback: those that do not capture, and those that do. */
  #known = [new Map(), null];
  #list = null;

  /** Never changed in place, so that a dispatch keeps the one it began with. @returns {Listener[]} */
  get list() { return (this.#list ??= [...this.all]); }
  find(callback, capture) { return this.#known[+capture]?.get(callback); }

  /** @param {Listener} listener @param {'add' | 'delete'} change */
  update(listener, change) {
    this.all[change](listener);
    (this.#known[+listener.capture] ??= new Map())[change === 'add' ? 'set' : 'delete'](listener.callback, listener);
    this.#list = null;
  }
}

/** @type {WeakMap<object, Map<string, Listeners>>} */
const listenersByTarget = new WeakMap();
/** @type {WeakMap<object, Map<string, {handler: Function, listener: Function}>>} */
const handlersByTarget = new WeakMap();
/** The event whose listener is running, and whether the page itself is at work, with no script on the stack. */
const dispatching = { event: undefined, stackIsEmpty: false };

/** @param {object} target @param {string} type @returns {Listener[]} */
const listenersOf = (target, type) => listenersByTarget.get(target)?.get(type)?.list ?? NOTHING;
/** @param {object} target @returns {string[]} */
const typesOf = (target) => [...(listenersByTarget.get(target)?.keys() ?? [])];

/** @param {object} target @param {string} type @param {Listeners} listeners */
function tellOfChange(target, type, { all }) {
  const first = all.values().next().value?.callback;
  target[LISTENERS_CHANGED]?.(type, all.size, first?.shownAs ?? first);
}

/** DOM, "default passive value". @param {object} target @param {string} type */
const isPassiveByDefault = (target, type) => /^(touchstart|touchmove|wheel)$/.test(type) &&
  (target === globalThis || /^(#document|HTML|BODY)$/.test(target.nodeName));

const isCapture = (options) => !!(typeof options === 'object' ? options?.capture : options);

class EventTarget {
  addEventListener(given, callback, options) {
    const [target, type, capture] = [this ?? globalThis, `${given}`, isCapture(options)];
    const { once, passive = isPassiveByDefault(target, type), signal } = options ?? NOTHING;
    if (signal !== undefined && !(signal instanceof require('abort').AbortSignal)) {
      throw require('errors').wrongType('options.signal', 'an instance of AbortSignal', signal);
    }
    if (callback == null || signal?.aborted) return;
    if (callback !== Object(callback))
      throw require('errors').wrongType('listener', 'an instance of EventListener', callback);
    const byType = listenersByTarget.get(target) ?? listenersByTarget.set(target, new Map()).get(target);
    const listeners = byType.get(type) ?? byType.set(type, new Listeners()).get(type);
    if (listeners.find(callback, capture)) return;
    listeners.update({ callback, capture, once: !!once, passive: !!passive }, 'add');
    if (signal) require('abort').whenAborted(signal, () => remove(target, type, callback, capture));
    tellOfChange(target, type, listeners);
  }

  removeEventListener(type, callback, options) {
    remove(this ?? globalThis, `${type}`, callback, isCapture(options));
  }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw require('errors').wrongType('event', 'an instance of Event', event);
    if (event.eventPhase) throw new DOMException('The event is already being dispatched.', 'InvalidStateError');
    stateOf(event).isTrusted = false;
    return dispatch(this ?? globalThis, event, false);
  }
}
Object.defineProperty(EventTarget.prototype, Symbol.toStringTag, { value: 'EventTarget', configurable: true });

/** Web IDL has every member enumerable, so `for in` finds it. @param {Function} Class */
function makeEnumerable({ prototype }) {
  const enumerable = { enumerable: true };
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, enumerable);
  }
}
makeEnumerable(EventTarget);
makeEnumerable(Event);

// Behind the global object stand the two links that give it its rarer names.
if (!host.isNode)
  Object.setPrototypeOf(Object.getPrototypeOf(Object.getPrototypeOf(globalThis)), EventTarget.prototype);

/** @param {object} target @param {string} type @param {Listener['callback']} callback @param {boolean} capture */
function remove(target, type, callback, capture) {
  const listeners = listenersByTarget.get(target)?.get(type);
  const found = listeners?.find(callback, capture);
  if (!found) return;
  found.removed = true;
  listeners.update(found, 'delete');
  tellOfChange(target, type, listeners);
}

/** Node throws a listener's error, or its rejection, again from a tick. @param {unknown} error */
function throwLater(error) {
  host.nextTick(() => {
    throw error;
  });
}

/** @param {Listener} listener @param {object} target @param {Event} event */
function call({ callback }, target, event) {
  try {
    const result =
      typeof callback === 'function'
        ? host.callListener(callback.shownAs ?? callback, callback, target, event)
        : (!host.isNode || callback.handleEvent) &&
          host.callListener(callback.handleEvent, callback.handleEvent, callback, event);
    if (host.isNode && typeof result?.then === 'function') result.then(undefined, throwLater);
  } catch (error) {
    (host.isNode ? throwLater : host.report)(error);
  }
}

/** @param {object} current @param {object} target @param {Event} event @param {boolean} capture */
function invoke(current, target, event, capture, stackIsEmpty) {
  const state = stateOf(event);
  const listeners = state.stopped ? NOTHING : listenersOf(current, state.type);
  if (listeners.length === 0) return;
  state.target = target;
  state.currentTarget = current;
  state.eventPhase = current === target ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
  for (let at = 0; at < listeners.length && !state.stoppedAtOnce; at++) {
    const listener = listeners[at];
    // Node has no phases.
    if (listener.removed || (host.isNode ? capture : listener.capture !== capture)) continue;
    if (listener.once) remove(current, state.type, listener.callback, listener.capture);
    state.isPassive = listener.passive;
    call(listener, current, event);
    state.isPassive = false;
    if (stackIsEmpty) host.cleanUpAfterScript();
  }
}

/** @param {object} origin @param {Event} event @param {boolean} stackIsEmpty @returns {boolean} */
function dispatch(origin, event, stackIsEmpty) {
  // Every message passes through here, and QuickJS's iterators are slow.
  const state = stateOf(event);
  const path = [];
  const targets = [];
  for (let step = origin, target = origin; step; step = step[PARENT]?.(event, origin)) {
    path.push(step);
    targets.push(target);
    if (step[RETARGET]) target = step[RETARGET](target);
  }
  state.path = path;
  const conclude = origin[BEFORE_DISPATCH]?.(event, path);
  const { event: outerEvent, stackIsEmpty: wasEmpty } = dispatching;
  dispatching.event = event;
  dispatching.stackIsEmpty = false;
  for (let at = path.length - 1; at >= 0; at--) invoke(path[at], targets[at], event, true, stackIsEmpty);
  for (let at = 0; at < path.length; at++) {
    if (state.bubbles || path[at] === targets[at]) invoke(path[at], targets[at], event, false, stackIsEmpty);
  }
  dispatching.event = outerEvent;
  dispatching.stackIsEmpty = wasEmpty;
  state.target = targets[targets.length - 1];
  state.currentTarget = null;
  state.eventPhase = 0;
  state.path = NOTHING;
  state.stopped = state.stoppedAtOnce = false;
  if (conclude) conclude(state.defaultPrevented);
  return !state.defaultPrevented;
}

/**
 * Dispatches an event of the host's own. If no script is on the stack, microtasks run between its listeners.
 * @param {object} target @param {Event} event @param {boolean} [stackIsEmpty] @param {number} [timeStamp]
 */
function fire(target, event, stackIsEmpty = dispatching.stackIsEmpty, timeStamp = event.timeStamp) {
  stateOf(event).isTrusted = true;
  stateOf(event).timeStamp = timeStamp;
  return dispatch(target, event, stackIsEmpty);
}

/**
 * Runs steps of the page's own from a task, so that all that they fire finds the stack empty.
 * @param {Function} steps
 */
function onEmptyStack(steps) {
  dispatching.stackIsEmpty = true;
  try {
    steps();
  } finally {
    dispatching.stackIsEmpty = false;
  }
}

const getHandler = (target, type) => handlersByTarget.get(target)?.get(type)?.handler ?? null;

/**
 * Sets an `on...` property, which keeps its place among the listeners until it is cleared.
 * @param {object} target @param {string} type @param {unknown} handler @param {Function} [run]
 */
function setHandler(target, type, handler, run = (given, event) => {
  const result = given.call(target, event);
  return result === false ? event.preventDefault() : result;
}) {
  if (!handlersByTarget.has(target)) handlersByTarget.set(target, new Map());
  const handlers = handlersByTarget.get(target);
  const known = handlers.get(type);
  if (typeof handler !== 'function') {
    handlers.delete(type);
    if (known) remove(target, type, known.listener, false);
  } else if (known) {
    known.handler = handler;
  } else {
    const entry = { handler, listener: Object.assign((event) => run(entry.handler, event), { shownAs: handler }) };
    handlers.set(type, entry);
    EventTarget.prototype.addEventListener.call(target, type, entry.listener);
  }
}

/** @param {object} prototype @param {string} types */
function defineHandlers(prototype, types) {
  for (const type of types.replaceAll('\n', ' ').split(' ').filter(Boolean)) {
    Object.defineProperty(prototype, `on${type}`, {
      get() { return getHandler(this, type); },
      set(handler) { setHandler(this, type, handler); },
      configurable: true,
    });
  }
}

module.exports = {
  Event, EventTarget, CustomEvent, MessageEvent, PARENT, RETARGET, BEFORE_DISPATCH, LISTENERS_CHANGED, dispatching,
  eventClass, fire, onEmptyStack, getHandler, setHandler, defineHandlers, listenersOf, typesOf, makeEnumerable,
};
