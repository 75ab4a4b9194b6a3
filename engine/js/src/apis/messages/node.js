// Node's `MessageChannel`: a port is an event target that also has an emitter's methods.
'use strict';
const host = require('host');
const { Event, EventTarget, MessageEvent, LISTENERS_CHANGED, fire, defineHandlers } = require('event-target');
const { pack, unpack, send, TRANSFERABLE } = require('clone');
const { keepingStores } = require('async_hooks/context');

const PERMIT = Symbol('permit');

class MessagePort extends EventTarget {
  #id;
  #isRemote;
  #stores = host.locals();
  #isListening = false;
  #isReferenced = false;
  /** What stands for each listener given to `on`, which takes the data and not the event. */
  #wrappers = new WeakMap();

  /** @param {symbol} permit @param {number} id @param {boolean} isRemote */
  constructor(permit, id, isRemote) {
    if (permit !== PERMIT) throw new TypeError('Illegal constructor');
    super();
    [this.#id, this.#isRemote] = [id, isRemote];
  }

  get [TRANSFERABLE]() {
    return true;
  }

  /** The first message listener starts and references the port; removing the last undoes both. */
  [LISTENERS_CHANGED](type, count, first) {
    if (type === 'close') host.onPortClose(this.#id, host.site(first), () => fire(this, new Event('close'), false));
    if (type !== 'message' || this.#isListening === count > 0) return;
    this.#isListening = count > 0;
    this.#reference(count > 0);
    if (count > 0) this.start(first);
    else host.listenToPort(this.#id);
  }

  /** @param {boolean} referenced */
  #reference(referenced) {
    this.#isReferenced = referenced;
    host.referencePort(this.#id, referenced);
  }

  start(shownAs) {
    const deliver = (packed) =>
      fire(this, new MessageEvent('message', { data: unpack(packed), ports: packed.ports }), false);
    host.listenToPort(this.#id, host.site(shownAs), keepingStores(deliver, this.#stores));
  }

  postMessage(value, options) {
    send(this.#id, pack(value, options, this.#isRemote));
    if (this.#isRemote) host.hooks.postedToParent();
  }

  close(callback) {
    if (callback) this.once('close', callback);
    this.#isReferenced = false;
    host.closePort(this.#id);
  }

  on(type, listener, options) {
    if (!this.#wrappers.has(listener)) {
      this.#wrappers.set(
        listener,
        Object.assign((event) => listener.call(this, event.type === 'message' ? event.data : event), {
          shownAs: listener,
        }),
      );
    }
    this.addEventListener(type, this.#wrappers.get(listener), options);
    return this;
  }

  off(type, listener) {
    this.removeEventListener(type, this.#wrappers.get(listener));
    return this;
  }

  once(type, listener) { return this.on(type, listener, { once: true }); }
  addListener(type, listener) { return this.on(type, listener); }
  removeListener(type, listener) { return this.off(type, listener); }
  ref() { this.#reference(true); }
  unref() { this.#reference(false); }
  hasRef() { return this.#isReferenced; }
}
defineHandlers(MessagePort.prototype, 'message');
require('errors').refuseMembers('MessagePort', MessagePort.prototype, 'emit removeAllListeners listenerCount');

class MessageChannel {
  constructor() {
    const id = host.openChannel();
    this.port1 = new MessagePort(PERMIT, id, false);
    this.port2 = new MessagePort(PERMIT, id + 1, false);
  }
}

module.exports = { MessageChannel, MessagePort, portToParent: (id) => new MessagePort(PERMIT, id, true) };
