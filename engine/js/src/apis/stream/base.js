// `Stream`, the emitter that all streams inherit from, with the `pipe` of streams from before Node 0.10.
'use strict';
const { EventEmitter } = require('events');

/** Streams are functions and no classes, since older code calls them on `this`. @param {object} [options] */
function Stream(options) {
  EventEmitter.call(this, options);
}

/** @param {Function} Heir @param {Function} Parent @param {object} members whose accessors become hidden ones */
function inherit(Heir, Parent, members) {
  Object.setPrototypeOf(Heir, Parent);
  Object.setPrototypeOf(Heir.prototype, Parent.prototype);
  const described = Object.getOwnPropertyDescriptors(members);
  for (const member of Object.values(described)) member.enumerable = !member.get;
  Object.defineProperties(Heir.prototype, described);
}

/** Also for an emitter from before `prependListener`. @param {any} emitter @param {string} type @param {Function} f */
function listenFirst(emitter, type, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(type, listener);
  else if (emitter._events?.[type]) emitter._events[type] = [listener, emitter._events[type]].flat();
  else emitter.on(type, listener);
}

inherit(Stream, EventEmitter, {
  pipe(target, options) {
    let isEnded = false;
    const endWith = (method) => () => {
      if (isEnded) return;
      isEnded = true;
      target[method]?.();
    };
    const detach = () => links.forEach(([emitter, type, listener]) => emitter.removeListener(type, listener));
    function fail(error) {
      detach();
      if (this.listenerCount?.('error') === 0) this.emit('error', error);
    }
    const passesEnd = !target._isStdio && options?.end !== false;
    const links = [
      [this, 'data', (chunk) => void (target.writable && target.write(chunk) === false && this.pause?.())],
      [target, 'drain', () => void (this.readable && this.resume?.())],
      ...(passesEnd ? [[this, 'end', endWith('end')], [this, 'close', endWith('destroy')]] : []),
      [this, 'error', fail],
      [target, 'error', fail],
      [this, 'end', detach],
      [this, 'close', detach],
      [target, 'close', detach],
    ];
    for (const [emitter, type, listener] of links) {
      if (type === 'error') listenFirst(emitter, type, listener);
      else emitter.on(type, listener);
    }
    target.emit('pipe', this);
    return target;
  },
});

module.exports = { Stream, inherit, listenFirst };
