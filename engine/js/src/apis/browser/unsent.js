// Events that a real page would send and the model does not. Listening alone is harmless, as frameworks listen for
// everything; it is once something would also cause the event that the run is told.
'use strict';
const host = require('host');
const { unmodelled, standIn } = require('errors');
const { getHandler, typesOf } = require('event-target');

/** A target with listeners for more types than this is a framework's root, which may have no use for them. */
const DELEGATES_ABOVE = 20;
const KINDS = {
  motion: {
    types: /^(webkit)?(transition|animation)(run|start|end|iteration|cancel)$/i,
    what: 'the events of a CSS `transition` or `animation`',
    isAwaited: (target) => typesOf(target).length <= DELEGATES_ABOVE,
  },
  loading: {
    types: /^(load|error|loadstart|loadeddata|loadedmetadata|canplay|canplaythrough)$/,
    what: 'the `load` of an image, a link or media',
    // React listens to every image.
    isAwaited: (target, type) => !!getHandler(target, type),
  },
  selection: { types: /^select(ionchange)?$/, what: 'the events of a `selection` of text', isAwaited: () => false },
};
/**
 * What is known of each kind, for one element or for the whole page.
 * @type {Record<string, WeakMap<object, object>>}
 */
const known = { motion: new WeakMap(), loading: new WeakMap(), selection: new WeakMap() };

/** @param {string} kind @param {object} scope @param {{isCaused?: true, isHeard?: true, isAwaited?: true}} news */
function learn(kind, scope, news) {
  const facts = { ...known[kind].get(scope), ...news };
  known[kind].set(scope, facts);
  if (facts.isCaused && facts.isAwaited) unmodelled(`waiting for ${KINDS[kind].what}`);
  if (facts.isCaused && facts.isHeard)
    standIn(`listeners for ${KINDS[kind].what} are never called, as that is not modelled`);
}

/** @param {keyof KINDS} kind @param {object} scope */
const noteCause = (kind, scope) => learn(kind, scope, { isCaused: true });

/** @param {string} type @param {EventTarget} target */
function noteInterest(type, target) {
  if (type === 'slotchange' || type === 'formdata') unmodelled(`the event \`${type}\``);
  const isOfLoading =
    /^(DOMContentLoaded|readystatechange|pageshow)$/.test(type) || (type === 'load' && target === globalThis);
  if (isOfLoading && !host.startsLoading()) {
    standIn(`the page has loaded before the script starts, so a listener for \`${type}\` is never called. ` +
      'To run the script earlier, give -p host.starts_loading=true');
  }
  const kind = Object.keys(KINDS).find((each) => KINDS[each].types.test(type));
  if (!kind || (kind === 'loading' && !target.localName)) return;
  const isAwaited = KINDS[kind].isAwaited(target, type);
  learn(kind, kind === 'loading' ? target : globalThis, { isHeard: true, ...(isAwaited && { isAwaited }) });
}

module.exports = { noteCause, noteInterest };
