// Which element has the focus (HTML, "Focus"; the order of its events is recorded).
'use strict';
const host = require('host');
const { page, BLURRING } = require('dom/page');

const ALWAYS = /^(button|input|select|textarea|summary)$/;
/** Its parent, or the host of its shadow tree. @param {Node} node @returns {?Element} */
const above = (node) => node.parentElement ?? node.parentNode?.host ?? null;

/** Whether it is `display: none`, as far as its own attributes say. @param {Element} element */
function isHidden(element) {
  const display = element.hasAttribute('style') ? element.style?.display : '';
  if (display) return display === 'none';
  return element.hasAttribute('hidden') || /^(head|style|script|template|link|meta|title)$/.test(element.localName) ||
    (element.localName === 'input' && element.type === 'hidden') || (element.localName === 'dialog' && !element.open);
}

/** @param {Element} element */
const isInteractive = (element) =>
  ALWAYS.test(element.localName) ||
  /^(|true)$/.test(element.getAttribute('contenteditable')) ||
  (element.localName === 'a' && element.hasAttribute('href'));

/** @param {Element} element */
function isFocusable(element) {
  if (!element.isConnected || !(isInteractive(element) || element.hasAttribute('tabindex'))) return false;
  for (let step = element; step; step = above(step)) if (isHidden(step) || step.hasAttribute('inert')) return false;
  return !require('dom/selectors').isDisabled(element);
}

/** A listener may move the focus again, which ends this move. @param {?Element} target */
function moveFocus(target) {
  const old = page.focused;
  if (old === target) return;
  const tell = (element, type, relatedTarget) =>
    require('dom/events').emit(element, 'FocusEvent', type, {
      bubbles: /^focus./.test(type),
      composed: true,
      relatedTarget,
      view: globalThis,
    });
  host.invalidate();
  page.focused = null;
  if (old) {
    old[BLURRING]?.();
    tell(old, 'blur', target);
    tell(old, 'focusout', page.focused ? null : target);
  }
  if (page.focused || !target?.isConnected) return;
  page.focused = target;
  tell(target, 'focus', old);
  if (page.focused === target) tell(target, 'focusin', old);
}

const FOCUS = {
  focus() { if (isFocusable(this)) moveFocus(this); },
  blur() { if (page.focused === this) moveFocus(null); },
  get tabIndex() { return parseInt(this.getAttribute('tabindex') ?? (isInteractive(this) ? 0 : -1)); },
  set tabIndex(place) { this.setAttribute('tabindex', place | 0); },
};

module.exports = { FOCUS, moveFocus, isFocusable, isHidden, above };
