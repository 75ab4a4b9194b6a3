// `node:events`. `process` is an emitter, so all but the emitter itself loads on first use.
'use strict';
const host = require('host');
const { EventEmitter, needLimit } = require('events/emitter');
const { wrongType } = require('errors');

/** @param {unknown} source @param {string} name @returns {EventTarget} */
function needTarget(source, name) {
  if (source instanceof require('event-target').EventTarget) return source;
  throw wrongType(name, 'an instance of EventEmitter or EventTarget', source);
}

const LIMIT = Symbol.for('events.maxEventTargetListeners');

Object.assign(EventEmitter, {
  once: (source, type, options) => require('events/waiting').once(source, type, options),
  // Node 18 knows only the option `signal`.
  on: (source, type, options) =>
    require('events/waiting').iterate(
      source,
      type,
      host.settings.stream_version < 20 ? { signal: options?.signal } : options,
    ),
  addAbortListener: (signal, listener) => require('events/waiting').addAbortListener(signal, listener),
  getEventListeners(source, type) {
    if (typeof source?.listeners === 'function') return source.listeners(type);
    return require('event-target')
      .listenersOf(needTarget(source, 'emitter'), type)
      .map(({ callback }) => callback);
  },
  listenerCount: (source, type) => source.listenerCount?.(type) ?? EventEmitter.getEventListeners(source, type).length,
  getMaxListeners(source) {
    if (typeof source?.getMaxListeners === 'function') return source.getMaxListeners();
    const isSignal = needTarget(source, 'emitter') instanceof require('abort').AbortSignal;
    return source[LIMIT] ?? (isSignal ? 0 : EventEmitter.defaultMaxListeners);
  },
  setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...sources) {
    needLimit(limit, 'setMaxListeners');
    if (sources.length === 0) EventEmitter.defaultMaxListeners = limit;
    for (const source of sources) {
      if (typeof source?.setMaxListeners === 'function') source.setMaxListeners(limit);
      else Object.defineProperty(needTarget(source, 'eventTargets'), LIMIT, { value: limit, configurable: true });
    }
  },
});
Object.defineProperty(EventEmitter, 'EventEmitterAsyncResource', {
  get: () => require('events/async-resource').EventEmitterAsyncResource,
  enumerable: true,
  configurable: true,
});

module.exports = { EventEmitter };
