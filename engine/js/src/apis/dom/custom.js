// Custom elements (HTML, "Custom elements"). Their callbacks run as each change is made.
'use strict';
const host = require('host');
const { unmodelled, needFunction, complete } = require('errors');
const { fail } = require('dom/interfaces');
const { tree } = require('dom/node');
const { page, HTML, SHADOW } = require('dom/page');

/** @typedef {{name: string, Class: Function, observed: Set<string>, upgrading: Element[]}} Definition */
/** By name and by class. @type {Map<string | Function, Definition>} */
const definitions = new Map();
/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();
/** @type {WeakMap<Element, Definition>} */
const upgraded = new WeakMap();

/** @param {() => void} run */
function reporting(run) {
  try {
    run();
  } catch (error) {
    host.report(error);
  }
}

/** @param {Element} element */
function upgrade(element) {
  const definition = definitions.get(element.localName);
  if (!definition || upgraded.has(element)) return;
  const attributes = element.getAttributeNames().map((name) => [name, element.getAttribute(name)]);
  definition.upgrading.push(element);
  reporting(() => new definition.Class());
  for (const [name, value] of attributes) reactions.attributeChanged(element, name, value, null);
  if (element.isConnected) reporting(() => element.connectedCallback?.());
}

/** @param {Node} root */
function upgradeAll(root) {
  for (const element of [...(root.localName ? [root] : []), ...tree.elementsIn(root)]) {
    const shadow = element[SHADOW];
    upgrade(element);
    if (shadow) upgradeAll(shadow);
  }
}

/** @typedef {typeof reactions} Reactions */
const reactions = {
  upgradeAll,

  /** What `super()` gives in a custom element's constructor. @param {Function} Class */
  construct(Class) {
    const definition = definitions.get(Class);
    if (!definition) throw new TypeError('Illegal constructor');
    const element = definition.upgrading.pop() ?? page.make(HTML, definition.name);
    upgraded.set(element, definition);
    return Object.setPrototypeOf(element, Class.prototype);
  },

  connected(element, isConnected) {
    if (upgraded.has(element)) reporting(() => element[isConnected ? 'connectedCallback' : 'disconnectedCallback']?.());
    else if (isConnected) upgrade(element);
  },

  attributeChanged(element, name, value, oldValue) {
    if (!upgraded.get(element)?.observed.has(name)) return;
    reporting(() => element.attributeChangedCallback?.(name, oldValue, value, null));
  },
};

const customElements = complete('customElements', {
  define(name, Class, options) {
    needFunction(Class, 'constructor');
    if (!/^[a-z][^A-Z\s/>]*$/.test(name) || !name.includes('-')) {
      fail('SyntaxError', `"${name}" is not a valid custom element name`);
    }
    if (definitions.has(name) || definitions.has(Class)) {
      fail('NotSupportedError', `the name "${name}" or its constructor has already been used with this registry`);
    }
    if (options?.extends) unmodelled('a custom element that `extends` a built-in one');
    const definition = { name, Class, observed: new Set(Class.observedAttributes), upgrading: [] };
    definitions.set(name, definition).set(Class, definition);
    page.custom = reactions;
    upgradeAll(page.document);
    awaited.get(name)?.resolve(Class);
  },

  get: (name) => definitions.get(`${name}`)?.Class,
  getName: (Class) => definitions.get(Class)?.name ?? null,
  upgrade: upgradeAll,

  whenDefined(name) {
    if (definitions.has(name)) return host.Promise.resolve(definitions.get(name).Class);
    return (awaited.get(name) ?? awaited.set(name, host.Promise.withResolvers()).get(name)).promise;
  },
});

/** A sheet's text is only looked at for what would make the model wrong. */
class CSSStyleSheet {
  replaceSync(text) { require('dom/html').noteSheet(text); }
}
require('errors').completeLazily('CSSStyleSheet', CSSStyleSheet.prototype);

module.exports = { customElements, CSSStyleSheet };
