// `node:diagnostics_channel`, for a script's own channels and those of `http` and `net`.
'use strict';
const host = require('host');
const { needFunction, unmodelled, wrongType } = require('errors');
const { needType } = require('util/checks');

/** Those on which Node publishes and loopsim does not. */
const BUILT_IN =
  /^(tracing:)?(http2|net\.server\.listen|udp|undici|console|module|child_process|process|worker_threads)([.:]|$)/;
const PHASES = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** What a subscriber throws is an uncaught exception, in a tick. @param {() => unknown} action */
function reportingLater(action) {
  try {
    return [action()];
  } catch (error) {
    host.nextTick(() => {
      throw error;
    });
    return undefined;
  }
}

class Channel {
  /** Replaced, never changed, so that a publication goes to those who had subscribed when it began. */
  #subscribers = [];
  /** @type {Map<object, Function | undefined>} */
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() { return this.#subscribers.length + this.#stores.size > 0; }
  unbindStore(store) { return this.#stores.delete(store); }

  #refuseBuiltIn() {
    if (BUILT_IN.test(String(this.name))) unmodelled(`Node's own channel \`${this.name}\``);
  }

  subscribe(subscriber) {
    this.#refuseBuiltIn();
    this.#subscribers = [...this.#subscribers, needFunction(subscriber, 'subscription')];
  }

  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber);
    if (at >= 0) this.#subscribers = this.#subscribers.toSpliced(at, 1);
    return at >= 0;
  }

  bindStore(store, transform) {
    this.#refuseBuiltIn();
    this.#stores.set(store, transform);
  }

  publish(message) {
    for (const subscriber of this.#subscribers) reportingLater(() => subscriber(message, this.name));
  }

  runStores(message, action, self, ...values) {
    const innermost = () => {
      this.publish(message);
      return Reflect.apply(action, self, values);
    };
    const wrap = (inner, [store, transform]) => () => {
      const made = reportingLater(() => (transform ? transform(message) : message));
      return made ? store.run(made[0], inner) : inner();
    };
    return [...this.#stores].reduce(wrap, innermost)();
  }
}

/** @param {string | symbol} name @returns {Channel} */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol')
    throw wrongType('channel', 'one of type string or symbol', name);
  return channels.get(name) ?? new Channel(name);
}

class TracingChannel {
  /** @param {string | Record<string, Channel>} given */
  constructor(given) {
    if (typeof given !== 'string' && (typeof given !== 'object' || !given))
      throw wrongType('nameOrChannels', 'of type string or an instance of TracingChannel or Object', given);
    for (const phase of PHASES) {
      const value = typeof given === 'string' ? channel(`tracing:${given}:${phase}`) : given[phase];
      if (!(value instanceof Channel)) throw wrongType(`nameOrChannels.${phase}`, 'an instance of Channel', value);
      Object.defineProperty(this, phase, { value });
    }
  }

  get hasSubscribers() { return PHASES.some((phase) => this[phase].hasSubscribers); }

  subscribe(handlers) {
    for (const phase of PHASES) if (handlers[phase]) this[phase].subscribe(handlers[phase]);
  }

  unsubscribe(handlers) {
    return PHASES.filter((phase) => handlers[phase] && !this[phase].unsubscribe(handlers[phase])).length === 0;
  }

  /** @param {object} trace @param {unknown} error */
  #failed(trace, error) {
    trace.error = error;
    this.error.publish(trace);
  }

  /** Runs `action` between `start` and `end`. @param {object} trace @param {() => unknown} action */
  #span(trace, action) {
    return this.start.runStores(trace, () => {
      try {
        return action();
      } catch (error) {
        this.#failed(trace, error);
        throw error;
      } finally {
        this.end.publish(trace);
      }
    });
  }

  traceSync(action, trace = {}, self = undefined, ...values) {
    const call = () => Reflect.apply(action, self, values);
    return this.hasSubscribers ? this.#span(trace, () => (trace.result = call())) : call();
  }

  tracePromise(action, trace = {}, self = undefined, ...values) {
    const call = () => Reflect.apply(action, self, values);
    const announce = () => [this.asyncStart, this.asyncEnd].forEach((each) => each.publish(trace));
    const fulfilled = (result) => {
      trace.result = result;
      announce();
      return result;
    };
    const rejected = (error) => {
      this.#failed(trace, error);
      announce();
      return Promise.reject(error);
    };
    return this.hasSubscribers ? this.#span(trace, () => Promise.resolve(call()).then(fulfilled, rejected)) : call();
  }

  traceCallback(action, position = -1, trace = {}, self = undefined, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(action, self, values);
    const [tracing, callback] = [this, needType(values.at(position), 'callback', 'function')];
    function traced(...outcome) {
      if (outcome[0]) tracing.#failed(trace, outcome[0]);
      else trace.result = outcome[1];
      return tracing.asyncStart.runStores(trace, () => {
        try {
          return Reflect.apply(callback, this, outcome);
        } finally {
          tracing.asyncEnd.publish(trace);
        }
      });
    }
    return this.#span(trace, () => Reflect.apply(action, self, values.with(position, traced)));
  }
}

const api = {
  Channel,
  channel,
  tracingChannel: (given) => new TracingChannel(given),
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};

module.exports = { api };
