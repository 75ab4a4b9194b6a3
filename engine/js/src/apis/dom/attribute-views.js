// The objects through which scripts see attributes: `classList`, `dataset`, `attributes` and `style`.
'use strict';
const { unmodelled } = require('errors');
const { finish, fail, defineOnDemand, byIndex } = require('dom/interfaces');
const { LIST, liveList } = require('dom/lists');
const { RESTYLE } = require('dom/page');

const kebab = (name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const camel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

/** @param {unknown} given @returns {string} */
function token(given) {
  if (`${given}` === '') fail('SyntaxError', 'The token provided must not be empty.');
  if (/\s/.test(given))
    fail('InvalidCharacterError', `The token provided ('${given}') contains HTML space characters.`);
  return `${given}`;
}

class DOMTokenList {
  #element;
  #attribute;

  /** @param {Element} element @param {string} attribute */
  constructor(element, attribute) {
    this.#element = element;
    this.#attribute = attribute;
  }

  get #tokens() { return [...new Set(this.value.match(/\S+/g))]; }

  set #tokens(tokens) {
    if (tokens.length || this.#element.hasAttribute(this.#attribute)) this.value = [...new Set(tokens)].join(' ');
  }

  get value() { return this.#element.getAttribute(this.#attribute) ?? ''; }
  set value(text) { this.#element.setAttribute(this.#attribute, text); }
  get length() { return this.#tokens.length; }
  item(index) { return this.#tokens[index] ?? null; }
  contains(name) { return this.value.includes(name) && this.#tokens.includes(`${name}`); }
  add(...names) { this.#tokens = [...this.#tokens, ...names.map(token)]; }
  toString() { return this.value; }
  forEach(visit, self) { this.#tokens.forEach((name, at) => visit.call(self, name, at, this)); }
  keys() { return this.#tokens.keys(); }
  values() { return this.#tokens.values(); }
  entries() { return this.#tokens.entries(); }
  [Symbol.iterator]() { return this.values(); }

  remove(...names) {
    const removed = names.map(token);
    this.#tokens = this.#tokens.filter((name) => !removed.includes(name));
  }

  toggle(name, wanted = !this.contains(name)) {
    if (this.contains(token(name)) !== !!wanted) this[wanted ? 'add' : 'remove'](name);
    return !!wanted;
  }

  replace(old, name) {
    const isThere = this.contains(token(old));
    if (isThere) this.#tokens = this.#tokens.map((each) => (each === `${old}` ? token(name) : each));
    return isThere;
  }

  /** Bundlers ask this of a link's `relList` as a page starts. */
  supports(name) {
    if (this.#attribute !== 'rel') throw new TypeError('DOMTokenList has no supported tokens.');
    return /^((module)?preload|prefetch|preconnect|dns-prefetch|stylesheet|icon|manifest)$/.test(name);
  }
}
defineOnDemand(finish(DOMTokenList), byIndex);

/** @param {Element} element @returns {DOMStringMap} */
function datasetOf(element) {
  const attribute = (name) => `data-${kebab(name)}`;
  const has = (_, name) => typeof name === 'string' && element.hasAttribute(attribute(name));
  const get = (plain, name) => (has(plain, name) ? element.getAttribute(attribute(name)) : plain[name]);
  return new Proxy({}, {
    has,
    get,
    set: (_, name, value) => !element.setAttribute(attribute(name), value),
    deleteProperty: (_, name) => !element.removeAttribute(attribute(name)),
    ownKeys: () =>
      element
        .getAttributeNames()
        .filter((name) => name.startsWith('data-'))
        .map((name) => camel(name.slice(5))),
    getOwnPropertyDescriptor: (plain, name) =>
      has(plain, name) ? { value: get(plain, name), writable: true, enumerable: true, configurable: true } : undefined,
  });
}

class Attr {
  /** @param {Element} ownerElement @param {string} name */
  constructor(ownerElement, name) {
    const fields = { ownerElement, name, nodeName: name, localName: name.replace(/.*:/, ''), nodeType: 2 };
    for (const [key, value] of Object.entries(fields)) Object.defineProperty(this, key, { value });
  }

  get value() { return this.ownerElement.getAttribute(this.name); }
  set value(text) { this.ownerElement.setAttribute(this.name, text); }
  get nodeValue() { return this.value; }
}

const NamedNodeMap = finish(class NamedNodeMap {}, LIST, {
  getNamedItem(name) { return [...this].find((each) => each.name === name) ?? null; },
});

/** @param {Element} element @returns {NamedNodeMap} */
const attributesOf = (element) => liveList(NamedNodeMap, {
  count: () => element.getAttributeNames().length,
  at: (index) => element.getAttributeNames().slice(index, index + 1).map((name) => new Attr(element, name))[0],
});

const DECLARATION = /([\w-]+)\s*:\s*((?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])*)/g;
const IMPORTANT = /\s*!important$/;
const isProperty = (name) => new RegExp(`(^|\\s)${name}(\\s|$)`).test(require('dom/style-names'));
const keyOf = (name) => (`${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase());

const PART_OF_SHORTHAND = /^(margin|padding|background|border|outline|font|overflow|transition|animation)-(?!radius)/;
const LENGTH = /^((min-|max-)?(width|height)|top|left|right|bottom|inset|font-size|(margin|padding)(-\w+)?)$/;

/** A length needs a unit, unless it is zero. @param {string} name @param {string} given @returns {string} or '' */
function cleaned(name, given) {
  const value = given.trim().replace(IMPORTANT, ' !important');
  return LENGTH.test(name) && /^-?[\d.]+$/.test(value) ? (Number(value) ? '' : '0px') : value;
}

/** An element's own style. Other values are kept as they were written, and no shorthand is expanded. */
class CSSStyleDeclaration {
  #element;
  /** The attribute from which `#parsed` was read. */
  #text = null;
  #parsed = new Map();

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
  }

  get #values() {
    const text = this.#element.getAttribute('style');
    if (text !== this.#text) this.#parse((this.#text = text) ?? '');
    return this.#parsed;
  }

  #parse(text) {
    const pairs = [...text.matchAll(DECLARATION)].map(([, name, value]) => [keyOf(name), cleaned(name, value)]);
    this.#parsed = new Map(pairs.filter(([, value]) => value));
  }

  #store() {
    this.#text = [...this.#parsed].map(([name, value]) => `${name}: ${value};`).join(' ');
    this.#element[RESTYLE](this.#text);
  }

  get cssText() { return [...this.#values].map(([name, value]) => `${name}: ${value};`).join(' '); }
  get cssFloat() { return this.getPropertyValue('float'); }
  set cssFloat(value) { this.setProperty('float', value); }
  get length() { return this.#values.size; }
  item(index) { return [...this.#values.keys()][index] ?? ''; }
  getPropertyPriority(name) { return IMPORTANT.test(this.#values.get(keyOf(name))) ? 'important' : ''; }
  [Symbol.iterator]() { return this.#values.keys(); }

  getPropertyValue(name) {
    const [value, whole] = [this.#values.get(keyOf(name)), PART_OF_SHORTHAND.exec(name)?.[1]];
    if (!value && this.#values.has(whole)) unmodelled(`reading \`${name}\` from the shorthand \`${whole}\``);
    return value?.replace(IMPORTANT, '') ?? '';
  }

  set cssText(text) {
    this.#parse(`${text ?? ''}`);
    this.#store();
  }

  setProperty(name, given, priority = '') {
    if (given === null || given === '') return void this.removeProperty(name);
    const value = cleaned(name, `${given}`);
    const whole = priority ? `${value} !important` : value;
    if (given === undefined || !value || this.#values.get(keyOf(name)) === whole) return undefined;
    this.#parsed.set(keyOf(name), whole);
    return this.#store();
  }

  removeProperty(name) {
    const old = this.#values.get(keyOf(name))?.replace(IMPORTANT, '') ?? '';
    if (this.#parsed.delete(keyOf(name))) this.#store();
    return old;
  }
}
defineOnDemand(finish(CSSStyleDeclaration), (member) => {
  const name = kebab(member).replace(/^webkit-/, '-webkit-');
  return byIndex(member) || (/^-?[a-z][a-z-]*$/.test(name) && isProperty(name) && {
    get() { return this.getPropertyValue(name); },
    set(value) { this.setProperty(name, value); },
  });
});

module.exports = { DOMTokenList, Attr: finish(Attr), NamedNodeMap, CSSStyleDeclaration, datasetOf, attributesOf };
