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
  /** What it keeps once it is removed. */
  #last;

  /** @param {Element} ownerElement @param {string} name */
  constructor(ownerElement, name) {
    const fields = { ownerElement, name, nodeName: name, localName: name.replace(/.*:/, ''), nodeType: 2 };
    for (const [key, value] of Object.entries(fields)) Object.defineProperty(this, key, { value });
    this.#last = this.value;
  }

  get value() { return this.ownerElement.getAttribute(this.name) ?? this.#last; }
  set value(text) { this.ownerElement.setAttribute(this.name, text); }
  get nodeValue() { return this.value; }
}

const NamedNodeMap = finish(class NamedNodeMap {}, LIST, {
  getNamedItem(name) { return [...this].find((each) => each.name === name) ?? null; },
});

/** @param {Element} element @returns {NamedNodeMap} */
const attributesOf = (element) => liveList(NamedNodeMap, {
  count: () => element.getAttributeNames().length,
  named: (name) => (element.hasAttribute(name) ? new Attr(element, name) : undefined),
  at: (index) => element.getAttributeNames().slice(index, index + 1).map((name) => new Attr(element, name))[0],
});

const DECLARATION = /([\w-]+)\s*:\s*((?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])*)/g;
const IMPORTANT = /\s*!important$/;
const isProperty = (name) => new RegExp(`(^|\\s)${name}(\\s|$)`).test(require('dom/style-names'));
const keyOf = (name) => (`${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase());

const PART_OF_SHORTHAND = new RegExp('^(margin|padding|background|border|outline|font|overflow|transition|animation)-' +
  '(?!.*radius|collapse|spacing|offset|wrap|anchor|blend|inline|block)');
const LENGTH = /^((min-|max-)?(width|height)|top|left|right|bottom|inset|font-size|(margin|padding)(-\w+)?)$/;

/** Text and addresses, which stay as they are; then a colour, a comma, a word, or a number. */
const PIECE =
  /("[^"]*"|'[^']*'|url\([^)]*\))|(#[\da-f]+\b|(?:rgb|hsl)a?\([^()]*\))|(\s*,\s*)|[a-z_][\w-]*|\d*\.\d+/gi;

/** CSS Color, "Serializing sRGB values". @param {string} text in hex, `rgb()` or `hsl()` @returns {string} */
function colour(text) {
  const part = (given, whole) =>
    Math.min(whole, Math.max(0, /%/.test(given) ? (parseFloat(given) * whole) / 100 : parseFloat(given)));
  const isHex = text[0] === '#';
  const given = isHex
    ? text.slice(1).replace(/./g, text.length < 6 ? '$&$&' : '$&').match(/../g)?.map((pair) => parseInt(pair, 16))
    : text.match(/-?[\d.]+(%|e-\d+)?/g);
  if (!(given?.length >= 3) || /turn|rad|none|from/.test(text)) return text;
  let channels = given.slice(0, 3).map((each) => part(each, 255));
  if (/^h/i.test(text)) {
    const [hue, light] = [(((parseFloat(given[0]) / 30) % 12) + 12) % 12, part(given[2], 100) / 100];
    const swing = (part(given[1], 100) / 100) * Math.min(light, 1 - light);
    const slope = (turn) => Math.max(-1, Math.min(turn - 3, 9 - turn, 1));
    channels = [0, 8, 4].map((start) => 255 * (light - swing * slope((start + hue) % 12)));
  }
  // Opacity is kept in a byte, and shown with as few digits as tell it.
  const byte = isHex ? (given[3] ?? 255) : Math.round(part(given[3] ?? 1, 1) * 255);
  const rounded = (digits) => Number((byte / 255).toFixed(digits));
  const list = channels.map(Math.round).join(', ');
  return byte === 255 ? `rgb(${list})` : `rgba(${list}, ${rounded(Math.round(rounded(2) * 255) === byte ? 2 : 3)})`;
}

/** A value as Chromium gives it back. @param {string} name @param {string} given @returns {string} '' if it is bad */
function cleaned(name, given) {
  const value = given.trim().replace(IMPORTANT, ' !important');
  if (name.startsWith('--') || value.includes('var(')) return value;
  // A length needs a unit, unless it is zero.
  if (LENGTH.test(name) && /^-?[\d.]+$/.test(value)) return Number(value) ? '' : '0px';
  if (/(^|[\s(,])(NaN|undefined|null)(px|%|r?em|deg)/.test(value)) return '';
  if (!/[#,.(A-Z]/.test(value)) return value;
  return value.replace(PIECE, (piece, kept, paint, comma) => {
    if (paint || comma) return paint ? colour(paint) : ', ';
    if (kept || /^[a-z_]/i.test(piece)) return !kept && name.endsWith('color') ? piece.toLowerCase() : piece;
    return `${Number(Number(piece).toPrecision(6))}`;
  });
}

/** An element's own style. Keywords are not checked, and no shorthand is expanded. */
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

  /** A shorthand replaces its parts. @param {string} name @returns {boolean} whether there were any */
  #dropParts(name) {
    const values = this.#values;
    if (!PART_OF_SHORTHAND.test(`${name}-`)) return false;
    const parts = [...values.keys()].filter((key) => PART_OF_SHORTHAND.exec(key)?.[1] === name);
    for (const part of parts) values.delete(part);
    return parts.length > 0;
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
    if (given === undefined || !value) return undefined;
    if (!this.#dropParts(keyOf(name)) && this.#parsed.get(keyOf(name)) === whole) return undefined;
    this.#parsed.set(keyOf(name), whole);
    return this.#store();
  }

  removeProperty(name) {
    const old = this.#values.get(keyOf(name))?.replace(IMPORTANT, '') ?? '';
    if (this.#dropParts(keyOf(name)) | this.#parsed.delete(keyOf(name))) this.#store();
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
