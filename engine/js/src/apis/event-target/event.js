// `Event` and its simple kinds (DOM, "Interface Event").
'use strict';
const host = require('host');

const NOTHING = Object.freeze([]);
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
/** @type {(event: Event) => Record<string, any>} */
let stateOf;

class Event {
  #state;

  /** @param {string} type @param {EventInit} [options] */
  constructor(type, options) {
    if (type === undefined) {
      throw require('errors').coded(TypeError, 'ERR_MISSING_ARGS', 'The "type" argument must be specified');
    }
    if (options != null && typeof options !== 'object')
      throw require('errors').wrongType('options', 'of type object', options);
    this.#state = {
      type: `${type}`,
      bubbles: !!options?.bubbles,
      cancelable: !!options?.cancelable,
      composed: !!options?.composed,
      timeStamp: host.peekClock(),
      target: null,
      currentTarget: null,
      eventPhase: 0,
      defaultPrevented: false,
      isTrusted: false,
      isPassive: false,
      stopped: false,
      stoppedAtOnce: false,
      path: NOTHING,
    };
  }

  static {
    stateOf = (event) => event.#state;
    const names =
      'type target currentTarget eventPhase bubbles cancelable composed defaultPrevented isTrusted timeStamp';
    for (const name of names.split(' ')) {
      Object.defineProperty(this.prototype, name, {
        get() { return this.#state[name]; },
        enumerable: true,
        configurable: true,
      });
    }
    for (const [name, value] of Object.entries(PHASES)) {
      for (const holder of [this, this.prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
    }
  }

  get [Symbol.toStringTag]() { return this.constructor.name; }
  get srcElement() { return this.#state.target; }
  get returnValue() { return !this.#state.defaultPrevented; }
  set returnValue(goesOn) { if (!goesOn) this.preventDefault(); }
  get cancelBubble() { return this.#state.stopped; }
  set cancelBubble(stops) { this.#state.stopped ||= !!stops; }
  preventDefault() { this.#state.defaultPrevented ||= this.#state.cancelable && !this.#state.isPassive; }
  stopPropagation() { this.#state.stopped = true; }
  stopImmediatePropagation() { this.#state.stopped = this.#state.stoppedAtOnce = true; }
  composedPath() { return [...this.#state.path]; }

  initEvent(type, bubbles, cancelable) {
    if (this.#state.eventPhase) return;
    Object.assign(this.#state, {
      type: `${type}`,
      bubbles: !!bubbles,
      cancelable: !!cancelable,
      defaultPrevented: false,
    });
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { type, defaultPrevented, cancelable, timeStamp } = this;
    const fields = depth < 0 ? '' : ` ${inspect({ type, defaultPrevented, cancelable, timeStamp }, options)}`;
    return this.constructor.name + fields;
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

class CustomEvent extends Event {
  #detail;

  /** @param {string} type @param {CustomEventInit} [options] */
  constructor(type, options) {
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() { return this.#detail; }

  initCustomEvent(type, bubbles, cancelable, detail = null) {
    this.initEvent(type, bubbles, cancelable);
    this.#detail = detail;
  }
}

const MessageEvent = eventClass('MessageEvent', { data: null, origin: '', lastEventId: '', source: null, ports: [] });

module.exports = { Event, CustomEvent, MessageEvent, eventClass, stateOf, NOTHING, PHASES };
