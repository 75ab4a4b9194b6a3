// Events and their dispatch (DOM, "Dispatching events").
'use strict';
const host = require('host');

const NOTHING = Object.freeze([]);
const [CAPTURING, AT_TARGET, BUBBLING] = [1, 2, 3];
/** A target's method that gives the next one up, and one that is told when its listeners change. */
const PARENT = Symbol('parent');
const LISTENERS_CHANGED = Symbol('listenersChanged');

/**
 * @typedef {{callback: Function | {handleEvent: Function}, capture: boolean, once: boolean, removed?: boolean}}
 *   Listener
 */
/** @type {WeakMap<object, Map<string, Listener[]>>} */
const listenersByTarget = new WeakMap();
/** @type {WeakMap<object, Map<string, {handler: Function, listener: Function}>>} */
const handlersByTarget = new WeakMap();
/** @type {(event: Event) => Record<string, any>} */
let stateOf;

class Event {
  #state;

  /** @param {string} type @param {{bubbles?: boolean, cancelable?: boolean}} [options] */
  constructor(type, options) {
    if (type === undefined) throw new TypeError('An event needs a type');
    this.#state = {
      type: String(type),
      bubbles: !!options?.bubbles,
      cancelable: !!options?.cancelable,
      timeStamp: host.peekClock(),
      target: null,
      currentTarget: null,
      eventPhase: 0,
      defaultPrevented: false,
      isTrusted: false,
      stopped: false,
      stoppedAtOnce: false,
      path: NOTHING,
    };
  }

  static {
    stateOf = (event) => event.#state;
    const names = 'type target currentTarget eventPhase bubbles cancelable defaultPrevented isTrusted timeStamp';
    for (const name of names.split(' ')) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#state[name];
        },
        configurable: true,
      });
    }
  }

  preventDefault() {
    this.#state.defaultPrevented ||= this.#state.cancelable;
  }

  stopPropagation() {
    this.#state.stopped = true;
  }

  stopImmediatePropagation() {
    this.#state.stopped = this.#state.stoppedAtOnce = true;
  }

  composedPath() {
    return [...this.#state.path];
  }
}

/** A kind of event with these fields. @param {string} name @param {Record<string, unknown>} defaults */
function eventClass(name, defaults) {
  const fields = Object.keys(defaults);
  const made = class extends Event {
    constructor(type, options) {
      super(type, options);
      for (let at = 0; at < fields.length; at++)
        this[fields[at]] = (options && fields[at] in options ? options : defaults)[fields[at]];
    }
  };
  return Object.defineProperty(made, 'name', { value: name });
}

/** @param {object} target @param {string} type @returns {Listener[]} */
const listenersOf = (target, type) => listenersByTarget.get(target)?.get(type) ?? NOTHING;

/**
 * A list is never changed in place, so a dispatch keeps the one it began with.
 * @param {object} target
 * @param {string} type
 * @param {Listener[]} listeners
 */
function setListeners(target, type, listeners) {
  if (!listenersByTarget.has(target)) listenersByTarget.set(target, new Map());
  listenersByTarget.get(target).set(type, listeners);
  target[LISTENERS_CHANGED]?.(type, listeners.length, listeners[0]?.callback.shownAs ?? listeners[0]?.callback);
}

const isCapture = (options) => !!(typeof options === 'object' ? options?.capture : options);

class EventTarget {
  addEventListener(type, callback, options) {
    const [target, capture] = [this ?? globalThis, isCapture(options)];
    const listeners = listenersOf(target, String(type));
    if (
      !callback ||
      options?.signal?.aborted ||
      listeners.some((known) => known.callback === callback && known.capture === capture)
    )
      return;
    setListeners(target, String(type), [...listeners, { callback, capture, once: !!options?.once }]);
    if (options?.signal)
      require('abort').whenAborted(options.signal, () => remove(target, String(type), callback, capture));
  }

  removeEventListener(type, callback, options) {
    remove(this ?? globalThis, String(type), callback, isCapture(options));
  }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw new TypeError('dispatchEvent needs an Event');
    if (event.eventPhase) throw new DOMException('The event is already being dispatched.', 'InvalidStateError');
    stateOf(event).isTrusted = false;
    return dispatch(this ?? globalThis, event, false);
  }
}

/** @param {object} target @param {string} type @param {Listener['callback']} callback @param {boolean} capture */
function remove(target, type, callback, capture) {
  const found = listenersOf(target, type).find((known) => known.callback === callback && known.capture === capture);
  if (!found) return;
  found.removed = true;
  setListeners(target, type, listenersOf(target, type).filter((known) => known !== found));
}

/** Node throws a listener's error again from a tick; a browser reports it at once. @param {unknown} error */
function reportListenerError(error) {
  if (!host.isNode) return host.report(error);
  return host.nextTick(() => {
    throw error;
  });
}

/** @param {object} target @param {Event} event @param {boolean} capture @param {boolean} stackIsEmpty */
function invoke(target, event, capture, stackIsEmpty) {
  const state = stateOf(event);
  if (state.stopped) return;
  state.currentTarget = target;
  state.eventPhase = target === state.target ? AT_TARGET : capture ? CAPTURING : BUBBLING;
  const listeners = listenersOf(target, state.type);
  for (let at = 0; at < listeners.length; at++) {
    const listener = listeners[at];
    // Node has no phases.
    if (listener.removed || (host.isNode ? capture : listener.capture !== capture)) continue;
    const { callback } = listener;
    if (listener.once) remove(target, state.type, callback, listener.capture);
    try {
      if (typeof callback === 'function') host.callListener(callback.shownAs ?? callback, callback, target, event);
      else host.callListener(callback.handleEvent, callback.handleEvent, callback, event);
    } catch (error) {
      reportListenerError(error);
    }
    if (stackIsEmpty) host.cleanUpAfterScript();
    if (state.stoppedAtOnce) return;
  }
}

/** @param {object} target @param {Event} event @param {boolean} stackIsEmpty @returns {boolean} */
function dispatch(target, event, stackIsEmpty) {
  // Every message passes through here, and QuickJS's iterators are slow.
  const state = stateOf(event);
  const path = [];
  for (let step = target; step; step = step[PARENT]?.()) path.push(step);
  state.target = target;
  state.path = path;
  for (let at = path.length - 1; at >= 0; at--) invoke(path[at], event, true, stackIsEmpty);
  for (let at = 0; at < (state.bubbles ? path.length : 1); at++) invoke(path[at], event, false, stackIsEmpty);
  state.currentTarget = null;
  state.eventPhase = 0;
  state.path = NOTHING;
  state.stopped = state.stoppedAtOnce = false;
  return !state.defaultPrevented;
}

/**
 * Dispatches an event of the host's own. If no script is on the stack, microtasks run between its listeners.
 * @param {object} target @param {Event} event @param {boolean} stackIsEmpty @param {number} [timeStamp]
 */
function fire(target, event, stackIsEmpty, timeStamp = event.timeStamp) {
  stateOf(event).isTrusted = true;
  stateOf(event).timeStamp = timeStamp;
  return dispatch(target, event, stackIsEmpty);
}

const getHandler = (target, type) => handlersByTarget.get(target)?.get(type)?.handler ?? null;

/**
 * Sets an `on...` property, which keeps its place among the listeners until it is cleared.
 * @param {object} target @param {string} type @param {unknown} handler @param {Function} [call]
 */
function setHandler(
  target,
  type,
  handler,
  call = (given, event) => given.call(target, event) === false && event.preventDefault(),
) {
  if (!handlersByTarget.has(target)) handlersByTarget.set(target, new Map());
  const handlers = handlersByTarget.get(target);
  const known = handlers.get(type);
  if (typeof handler !== 'function') {
    handlers.delete(type);
    if (known) remove(target, type, known.listener, false);
  } else if (known) {
    known.handler = handler;
  } else {
    const entry = { handler, listener: Object.assign((event) => call(entry.handler, event), { shownAs: handler }) };
    handlers.set(type, entry);
    EventTarget.prototype.addEventListener.call(target, type, entry.listener);
  }
}

/** @param {object} prototype @param {string} types */
function defineHandlers(prototype, types) {
  for (const type of types.split(' ')) {
    Object.defineProperty(prototype, `on${type}`, {
      get() { return getHandler(this, type); },
      set(handler) { setHandler(this, type, handler); },
      configurable: true,
    });
  }
}

module.exports = {
  Event,
  EventTarget,
  CustomEvent: eventClass('CustomEvent', { detail: null }),
  MessageEvent: eventClass('MessageEvent', { data: null, origin: '', source: null, ports: [] }),
  PARENT,
  LISTENERS_CHANGED,
  eventClass,
  fire,
  getHandler,
  setHandler,
  defineHandlers,
  listenersOf,
};
