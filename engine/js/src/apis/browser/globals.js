// A browser's rarer globals, each defined when a script first misses it.
'use strict';
const host = require('host');
const { isListed, complete } = require('errors');

/** A page's globals by the part that exports them. @type {Record<string, string>} */
const PARTS = {
  dom: 'Document HTMLDocument',
  'dom/node': 'Node',
  'dom/family': 'CharacterData Text Comment DocumentFragment',
  'dom/element': 'Element ShadowRoot',
  'dom/lists': 'NodeList HTMLCollection',
  'dom/forms': 'RadioNodeList HTMLFormControlsCollection',
  'dom/attribute-views': 'DOMTokenList Attr NamedNodeMap CSSStyleDeclaration',
  'dom/mutations': 'MutationObserver MutationRecord',
  'dom/observers': 'ResizeObserver IntersectionObserver',
  'dom/custom': 'customElements CSSStyleSheet',
  'dom/walker': 'TreeWalker',
  'browser/location': 'location history origin',
  'browser/storage': 'Storage localStorage sessionStorage',
};

/** A function that makes an element of one tag, as `Image` does. @param {string} tag @param {string[]} fields */
function factory(tag, fields) {
  return function (...given) {
    const element = require('dom').document.createElement(tag);
    given.forEach((value, at) => (element[fields[at]] = value));
    return element;
  };
}

/** The classes that have one object, each with that object's name. */
const SINGLE = {
  __proto__: null,
  Window: 'self',
  WorkerGlobalScope: 'self',
  DedicatedWorkerGlobalScope: 'self',
  Navigator: 'navigator',
  Performance: 'performance',
  Scheduler: 'scheduler',
  Location: 'location',
  History: 'history',
  Crypto: 'crypto',
  CustomElementRegistry: 'customElements',
};

/** @param {keyof SINGLE} name */
const singleClass = (name) => Object.defineProperties(class {}, {
  name: { value: name },
  [Symbol.hasInstance]: { value: (value) => value === globalThis[SINGLE[name]] },
});

/** @type {Record<string, () => unknown>} */
const MADE = {
  __proto__: null,
  top: () => globalThis,
  parent: () => globalThis,
  frames: () => globalThis,
  Image: () => factory('img', ['width', 'height']),
  Option: () => factory('option', ['text', 'value', 'defaultSelected', 'selected']),
  // No policy is enforced, so a trusted value only has to give its text.
  trustedTypes: () => complete('trustedTypes', {
    emptyHTML: Object(''),
    emptyScript: Object(''),
    createPolicy: (name, rules) => Object.fromEntries([['name', name], ...['HTML', 'Script', 'ScriptURL'].map((kind) =>
      [`create${kind}`, (...given) => Object(`${rules[`create${kind}`](...given) ?? ''}`)])]),
  }),
  navigator: () => complete('navigator', {
    scheduling: { isInputPending: (options) => host.isInputPending(!!options?.includeContinuous) },
  }),
};

/** @param {string} name of one of a page's globals @returns {unknown} */
function valueOf(name) {
  const part = Object.keys(PARTS).find((each) => ` ${PARTS[each]} `.includes(` ${name} `));
  if (part?.startsWith('dom')) require('dom');
  if (part || MADE[name]) return part ? require(part)[name] : MADE[name]();
  if (!/(Event|Element)$/.test(name) || !Object.hasOwn(require('dom/shapes'), name)) return undefined;
  return name.endsWith('Event')
    ? require('dom/events').eventNamed(name)
    : require('dom') && require('dom/classes').elementClass(name);
}

/** @param {string} name @returns {PropertyDescriptor | undefined} */
function describeGlobal(name) {
  const own = (value) =>
    Object.defineProperty(globalThis, name, { value, writable: true, enumerable: true, configurable: true });
  if (!isListed('chromium', name)) {
    // HTML, "Named access on the Window object".
    return host.hooks.elementWithId?.(name) && { get: () => host.hooks.elementWithId(name), set: own };
  }
  if (name.startsWith('on')) {
    const { getHandler, setHandler } = require('browser/window');
    return {
      get: () => getHandler(name.slice('on'.length)),
      set: (handler) => setHandler(name.slice('on'.length), handler),
    };
  }
  if (name === 'name' || name === 'status') return { value: '', writable: true };
  if (name === 'event') return { get: () => require('event-target').dispatching.event, set: own };
  if (SINGLE[name]) return { value: singleClass(name), writable: true };
  const value = host.thread ? undefined : valueOf(name);
  if (name === 'location' && value) return { get: () => value, set: (url) => value.assign(url) };
  return value && { value, writable: true };
}

module.exports = { describeGlobal };
