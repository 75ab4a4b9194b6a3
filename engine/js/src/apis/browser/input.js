// Real input, as `sim.input` sends it. dom/user.js turns each into its events.
'use strict';
const host = require('host');

/** Whether each type is registered under the name of a listener. @type {Map<string, boolean>} */
const registered = new Map();
/** The targets of single inputs, by type and time. @type {Map<string, (EventTarget | string | undefined)[]>} */
const targets = new Map();
/** The target of each type's stream of inputs. @type {Map<string, EventTarget | string | undefined>} */
const streamTargets = new Map();
const MAY_BE_UNSENT = /load|error|canplay|transition|animation|select|slotchange|ready|pageshow/i;

const keyOf = (type, time) => `${type} ${time.toFixed(3)}`;

/** @param {string} type @param {number} happened */
function deliver(type, happened) {
  const given = targets.get(keyOf(type, happened));
  if (given?.length === 1) targets.delete(keyOf(type, happened));
  require('dom/user').act(type, happened, given ? given.shift() : streamTargets.get(type));
}

/** @param {string} type @param {Function} [listener] */
function register(type, listener) {
  registered.set(type, listener !== undefined);
  host.listenToInput(type, host.site(listener), (happened) => deliver(type, happened));
}

/**
 * Input tasks go by the first listener of their type.
 * @param {string} type @param {number} count @param {Function} first @param {EventTarget} target
 */
function noteListener(type, count, first, target) {
  if (count === 0) return;
  if (!registered.get(type)) register(type, first);
  const isOfScripts = type === 'error' && target === globalThis;
  if (!isOfScripts && MAY_BE_UNSENT.test(type)) require('browser/unsent').noteInterest(type, target);
}

/** @param {string} type @param {unknown} target */
function prepare(type, target) {
  if (target !== undefined && typeof target !== 'string' && typeof target?.dispatchEvent !== 'function') {
    host.refuse(`the target of an input must be an element or a selector, not ${String(target)}`);
  }
  if (!registered.has(type)) register(type);
}

/** @param {string} type @param {number} inMs @param {EventTarget | string} [target] */
function inject(type, inMs, target) {
  prepare(type, target);
  const key = keyOf(type, host.peekClock() + inMs);
  if (target || targets.has(key) || streamTargets.has(type)) targets.set(key, [...(targets.get(key) ?? []), target]);
  host.injectInput(type, inMs);
}

/** @param {string} type @param {number} perSecond @param {EventTarget | string} [target] */
function injectMany(type, perSecond, target) {
  prepare(type, target);
  if (streamTargets.has(type) && streamTargets.get(type) !== target) {
    host.refuse(`all streams of \`${type}\` inputs must have the same target`);
  }
  streamTargets.set(type, target);
  host.injectInputs(type, perSecond);
}

module.exports = { noteListener, inject, injectMany };
