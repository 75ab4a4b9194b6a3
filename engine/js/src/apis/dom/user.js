// The events that one action of the user sets off, and where they go (UI Events; the order is recorded).
'use strict';
const { fire, onEmptyStack } = require('event-target');
const { document } = require('dom');
const { eventNamed } = require('dom/events');
const { moveFocus, isFocusable, above } = require('dom/focus');
const { page } = require('dom/page');

/** Where the pointer is, and the key that is pressed, as `verify` sends them to a real page. */
const POINT = { clientX: 50, clientY: 50 };
const KEY = { key: 'a' };
const POINTER = { ...POINT, pointerId: 1, pointerType: 'mouse', isPrimary: true };
const KINDS = [
  [/^(pointer|click$|auxclick|contextmenu)/, 'PointerEvent', POINTER],
  [/^(mouse|dblclick)/, 'MouseEvent', POINT],
  [/^key/, 'KeyboardEvent', KEY],
  [/input$/, 'InputEvent', { data: KEY.key, inputType: 'insertText' }],
  [/^wheel/, 'WheelEvent', POINT],
  [/^/, 'UIEvent', {}],
];
/** When the action happened. */
let timeStamp;

/** @param {EventTarget} target @param {string} type @param {object} [more] @returns {boolean} */
function send(target, type, more) {
  const [, kind, fields] = KINDS.find(([pattern]) => pattern.test(type));
  const options = { bubbles: true, cancelable: type !== 'input', composed: true, view: globalThis, ...fields, ...more };
  return fire(target, new (eventNamed(kind))(type, options), true, timeStamp);
}

/** Moves the pointer onto `target`. @param {Element} target */
function hover(target) {
  const [before, now] = [page.hovered.filter((element) => element.isConnected), []];
  if (before[0] === target) return;
  for (let step = target; step?.localName; step = above(step)) now.push(step);
  page.hovered = now;
  const quiet = { bubbles: false, cancelable: false, composed: false };
  for (const device of before.length ? ['pointer', 'mouse'] : []) {
    send(before[0], `${device}out`, { relatedTarget: target });
    for (const left of before)
      if (!now.includes(left)) send(left, `${device}leave`, { ...quiet, relatedTarget: target });
  }
  for (const device of ['pointer', 'mouse']) {
    send(target, `${device}over`, { relatedTarget: before[0] });
    for (const entered of now.toReversed()) {
      if (!before.includes(entered)) send(entered, `${device}enter`, { ...quiet, relatedTarget: before[0] });
    }
  }
}

/** @param {Element} target */
function click(target) {
  hover(target);
  const control = target === document.body ? null : target.closest?.('button, input, select, textarea');
  const isDead = !!control?.matches(':disabled');
  const sendsMouse = send(target, 'pointerdown', { buttons: 1 }) && !isDead;
  if (!sendsMouse || send(target, 'mousedown', { buttons: 1, detail: 1 })) {
    moveFocus(page.hovered.find(isFocusable) ?? null);
  }
  // A listener may have taken the element away. The release then lands on what is left, and makes no click.
  const under = page.hovered.find((element) => element.isConnected) ?? target;
  send(under, 'pointerup');
  if (sendsMouse) send(under, 'mouseup', { detail: 1 });
  if (!isDead && (under === target || !target.localName)) send(target, 'click', { detail: 1 });
}

/** A key that types a letter into a field, which takes the focus first. @param {Element} field */
function type(field) {
  if (!/^(input|textarea)$/.test(field.localName)) return send(field, 'input');
  field.focus();
  const types = send(field, 'keydown') && send(field, 'keypress', { charCode: KEY.key.charCodeAt(0) }) &&
    !field.readOnly && !field.disabled && send(field, 'beforeinput');
  if (types) require('dom/controls').typeInto(field, KEY.key);
  if (types) send(field, 'input');
  return send(page.focused ?? document.body, 'keyup');
}

/** @param {string} action @param {EventTarget | string | undefined} given @returns {EventTarget} */
function targetOf(action, given) {
  if (typeof given === 'string') {
    return (
      document.querySelector(given) ?? require('host').refuse(`no element matches \`${given}\`, the target of an input`)
    );
  }
  if (given && given.isConnected !== false) return given;
  if (/^(key|input)/.test(action)) return page.focused ?? document.body;
  return (page.hasBoxes && require('dom/layout').elementAt(POINT.clientX, POINT.clientY)) || document.body;
}

/** @param {string} action @param {number} happened @param {EventTarget | string} [given] */
function act(action, happened, given) {
  const target = targetOf(action, given);
  timeStamp = happened;
  onEmptyStack(() => {
    if (action === 'click') return click(target);
    if (action === 'input') return type(target);
    if (action === 'mousemove') hover(target);
    if (action === 'mousemove') send(target, 'pointermove');
    send(target, action);
    return action === 'keydown' && send(targetOf(action, given), 'keyup');
  });
}

module.exports = { act };
