// V8's stack traces: their text, `Error.captureStackTrace`, and the call sites that `Error.prepareStackTrace` gets.
'use strict';
const host = require('host');

const native = host.nativeTraces;
/** A trace is written when it is first read, and then stays. @type {WeakMap<object, string>} */
const written = new WeakMap();

/** QuickJS gives only frames. Anything else is what `prepareStackTrace` made. @param {object} error */
function inWords(error, trace) {
  if (typeof trace !== 'string' || !/^(?: {4}at |$)/.test(trace)) return trace;
  return native.toString.call(error) + host.rewriteTrace(trace);
}

/** @param {object} error @returns {unknown} */
function stackOf(error) {
  // An object that only inherits from an error has that one's.
  const parent = native.stack.call(error) === undefined && Object.getPrototypeOf(error);
  if (parent) return parent.stack;
  if (!written.has(error)) written.set(error, inWords(error, native.stack.call(error)));
  return written.get(error);
}

/** @param {object} target @param {unknown} value */
function setStack(target, value) {
  Object.defineProperty(target, 'stack', { value, writable: true, configurable: true });
}

/** Has run already, from the frame that the script asked for. @param {object} target */
function afterCapture(target) {
  setStack(target, inWords(target, target.stack));
}

/** Gives QuickJS's call sites the rest of V8's methods. It keeps no receiver, so none is known. */
function completeCallSites() {
  const given = native.prepare.get.call(native.Error);
  native.prepare.set.call(native.Error, (_, sites) => sites);
  const prototype = Object.getPrototypeOf(native.stack.call(new native.Error())[0] ?? {});
  native.prepare.set.call(native.Error, given);
  if (prototype === Object.prototype || prototype.isEval) return;
  const methods = {
    getThis: () => undefined,
    getTypeName: () => null,
    getMethodName: () => null,
    getEvalOrigin: () => undefined,
    getPromiseIndex: () => null,
    getScriptNameOrSourceURL: prototype.getFileName,
    isToplevel: () => true,
    isEval: () => false,
    isAsync: () => false,
    isPromiseAll: () => false,
    toString() {
      const place = `${this.getFileName() ?? 'native'}:${this.getLineNumber()}:${this.getColumnNumber()}`;
      return this.getFunctionName() ? `${this.getFunctionName()} (${place})` : place;
    },
  };
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

module.exports = { stackOf, setStack, afterCapture, completeCallSites };
