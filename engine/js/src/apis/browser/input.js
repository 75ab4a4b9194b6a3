// Real input, as `sim.input` sends it.
'use strict';
const host = require('host');
const { eventClass, fire } = require('event-target');

const MouseEvent = eventClass('MouseEvent', { clientX: 0, clientY: 0, button: 0 });
const KeyboardEvent = eventClass('KeyboardEvent', { key: '' });
/** The events that one action of the user sets off. */
const SEQUENCES = {
  click: ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'],
  keydown: ['keydown', 'keyup'],
  mousemove: ['pointermove', 'mousemove'],
};
/** Whether each type is registered under the name of a listener. @type {Map<string, boolean>} */
const registered = new Map();
/** The targets of inputs that have one, by type and time. @type {Map<string, object>} */
const targets = new Map();

const keyOf = (type, time) => `${type} ${time.toFixed(3)}`;

/** @param {string} type @param {number} happened */
function deliver(type, happened) {
  const target = targets.get(keyOf(type, happened)) ?? require('browser/dom').document.body;
  targets.delete(keyOf(type, happened));
  const options = { bubbles: true, cancelable: true, clientX: 50, clientY: 50, key: 'a' };
  for (const step of SEQUENCES[type] ?? [type]) {
    fire(target, new (step.startsWith('key') ? KeyboardEvent : MouseEvent)(step, options), true, happened);
  }
}

/** @param {string} type @param {Function} [listener] */
function register(type, listener) {
  registered.set(type, listener !== undefined);
  host.listenToInput(type, host.site(listener), (happened) => deliver(type, happened));
}

/**
 * Input tasks go by the first listener of their type.
 * @param {string} type
 * @param {number} count
 * @param {Function} first
 */
function noteListener(type, count, first) {
  if (count > 0 && !registered.get(type)) register(type, first);
}

/** @param {string} type @param {number} inMs @param {object} [target] */
function inject(type, inMs, target) {
  if (!registered.has(type)) register(type);
  if (target) targets.set(keyOf(type, host.peekClock() + inMs), target);
  host.injectInput(type, inMs);
}

/** @param {string} type @param {number} perSecond */
function injectMany(type, perSecond) {
  if (!registered.has(type)) register(type);
  host.injectInputs(type, perSecond);
}

module.exports = { MouseEvent, KeyboardEvent, noteListener, inject, injectMany };
