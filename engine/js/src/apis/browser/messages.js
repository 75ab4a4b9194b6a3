// `postMessage` and `MessageChannel` in a browser.
'use strict';
const host = require('host');
const {
  EventTarget,
  MessageEvent,
  fire,
  getHandler,
  setHandler,
  defineHandlers,
  listenersOf,
} = require('event-target');
const { pack, send, TRANSFERABLE } = require('clone');

const ORIGIN = 'http://localhost';
const OWN_ORIGINS = ['*', '/', ORIGIN];
const PERMIT = Symbol('permit');

/** Message tasks go by the target's first listener. @param {object} target @returns {number} */
function siteOfListener(target) {
  const callback = listenersOf(target, 'message')[0]?.callback;
  return host.site(callback?.shownAs ?? callback);
}

class MessagePort extends EventTarget {
  #id;
  #isStarted = false;

  constructor(permit, id) {
    if (permit !== PERMIT) throw new TypeError('Illegal constructor');
    super();
    this.#id = id;
  }

  get [TRANSFERABLE]() {
    return true;
  }

  get onmessage() {
    return getHandler(this, 'message');
  }

  set onmessage(handler) {
    setHandler(this, 'message', handler);
    this.start();
  }

  start() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    host.listenToPort(this.#id, siteOfListener(this), (packed) =>
      fire(this, new MessageEvent('message', packed), true),
    );
  }

  postMessage(value, options) {
    send(this.#id, pack(value, options));
  }

  close() {
    host.closePort(this.#id);
  }
}
defineHandlers(MessagePort.prototype, 'messageerror');

class MessageChannel {
  constructor() {
    const id = host.openChannel();
    this.port1 = new MessagePort(PERMIT, id);
    this.port2 = new MessagePort(PERMIT, id + 1);
  }
}

/**
 * @param {unknown} value
 * @param {string | {targetOrigin?: string, transfer?: object[]}} [target]
 * @param {object[]} [transfer]
 */
function postMessage(value, target, transfer) {
  const targetOrigin = typeof target === 'string' ? target : (target?.targetOrigin ?? '/');
  const details = pack(value, typeof target === 'string' ? transfer : target);
  details.origin = ORIGIN;
  details.source = globalThis;
  const deliver = () =>
    OWN_ORIGINS.includes(targetOrigin) && fire(globalThis, new MessageEvent('message', details), true);
  host.queueTask('message', siteOfListener(globalThis), deliver);
}

module.exports = { MessageChannel, MessagePort, postMessage, siteOfListener };
