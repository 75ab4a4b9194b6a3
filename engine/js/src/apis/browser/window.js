// The global object as an event target, and its error events.
'use strict';
const host = require('host');
const events = require('event-target');

const ErrorEvent = events.eventClass('ErrorEvent', {
  message: '',
  filename: '',
  lineno: 0,
  colno: 0,
  error: undefined,
});
const PromiseRejectionEvent = events.eventClass('PromiseRejectionEvent', { promise: undefined, reason: undefined });
const { addEventListener, removeEventListener, dispatchEvent } = events.EventTarget.prototype;
const reported = new WeakSet();
let isReporting = false;

/** @param {unknown} error @returns {string} */
const messageOf = (error) =>
  `Uncaught ${error instanceof Error || error !== Object(error) ? String(error) : require('inspect').inspect(error)}`;

/** HTML, "report an exception": an error in an error listener is not reported again. */
host.hooks.uncaught = (error) => {
  if (isReporting) return false;
  isReporting = true;
  const message = messageOf(error);
  const [, filename = '', line = 0, column = 0] = /\(([^<(][^(]*):(\d+):(\d+)\)/.exec(error?.stack) ?? [];
  const details = { cancelable: true, error, message, filename, lineno: Number(line), colno: Number(column) };
  const isUnhandled = events.fire(globalThis, new ErrorEvent('error', details), false);
  isReporting = false;
  if (isUnhandled) host.hooks.unhandledError?.(message);
  return !isUnhandled;
};

host.hooks.unhandled = (reason, promise) => {
  reported.add(promise);
  return !events.fire(
    globalThis,
    new PromiseRejectionEvent('unhandledrejection', { cancelable: true, promise, reason }),
    true,
  );
};

host.hooks.handledLate = (promise) => {
  if (!reported.delete(promise)) return;
  const event = new PromiseRejectionEvent('rejectionhandled', { promise, reason: host.promiseState(promise)[1] });
  host.queueTask('dom', host.site(), () => events.fire(globalThis, event, true));
};

/** An error of the page's own, with nothing thrown. @param {string} message */
function reportMessage(message) {
  events.fire(globalThis, new ErrorEvent('error', { cancelable: true, message, error: null }), true);
}

/** Who wants to know when the global object's listeners change. @type {Function[]} */
const watchers = host.thread
  ? []
  : [
      (type, count, first) =>
        type !== 'message' && require('browser/input').noteListener(type, count, first, globalThis),
    ];
Object.defineProperty(globalThis, events.LISTENERS_CHANGED, {
  value: (...change) => watchers.forEach((watch) => watch(...change)),
});

/** `onerror` alone takes the event's fields, and cancels by returning true. */
function callErrorHandler(handler, event) {
  if (handler.call(globalThis, event.message, event.filename, event.lineno, event.colno, event.error) === true)
    event.preventDefault();
}

module.exports = {
  addEventListener,
  removeEventListener,
  dispatchEvent,
  ErrorEvent,
  PromiseRejectionEvent,
  watchers,
  reportMessage,
  reportError: host.report,
  getHandler: (type) => events.getHandler(globalThis, type),
  setHandler: (type, handler) =>
    events.setHandler(globalThis, type, handler, type === 'error' ? callErrorHandler : undefined),
};
