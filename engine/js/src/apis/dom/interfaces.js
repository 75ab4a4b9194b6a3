// Gives each class of the DOM the rest of what Chromium's has, from shapes.js.
'use strict';
const host = require('host');
const { complete, wordsOf } = require('errors/declare');
const { defineHandlers, makeEnumerable } = require('event-target');
const shapes = require('dom/shapes');

/** How each kind of property reads an attribute that is there (HTML, "Reflecting content attributes"). */
const READERS = {
  text: (text) => text,
  choice: (text) => text.toLowerCase(),
  number: (text, [initial]) => (Number.isNaN(parseFloat(text)) ? initial : parseFloat(text)),
  word: (text, [initial, yes, no]) => (text === no ? false : text === yes || initial),
  url(text) {
    try {
      return new (require('url').URL)(text, require('browser/location').location.href).href;
    } catch {
      return text;
    }
  },
};

/** @param {string} attribute @param {string} kind @param {string[]} details @returns {PropertyDescriptor} */
function mirror(attribute, kind, details) {
  let parsed;
  const values = () => (parsed ??= details.map((detail) => JSON.parse(detail)));
  return {
    get() {
      const text = this.getAttribute(attribute);
      return kind === 'flag' ? text !== null : text === null ? values()[0] : READERS[kind](text, values());
    },
    set(value) {
      if (kind === 'flag') this.toggleAttribute(attribute, !!value);
      else if (value == null && values()[0] === null) this.removeAttribute(attribute);
      else if (kind === 'word') this.setAttribute(attribute, values()[value ? 1 : 2]);
      else this.setAttribute(attribute, kind === 'number' ? Number(value) || 0 : value);
    },
    enumerable: true,
    configurable: true,
  };
}

/**
 * Adds the members of `mixins`, the mirrored attributes and the handlers. Any other member can only be probed.
 * @template {Function} T @param {T} Class @param {...object} mixins @returns {T}
 */
function finish(Class, ...mixins) {
  const { name, prototype } = Class;
  const { members = '', readOnly, reflect, handlers } = shapes[name];
  for (const mixin of mixins) Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(mixin));
  for (const word of wordsOf(reflect)) {
    const [property, attribute, kind, ...details] = word.split(',');
    if (Object.hasOwn(prototype, property)) continue;
    Object.defineProperty(prototype, property, mirror(attribute || property.toLowerCase(), kind, details));
  }
  if (handlers) defineHandlers(prototype, handlers);
  complete(`${name}.prototype`, prototype, members);
  // Frameworks try to set a property first, and fall back on the attribute when that throws.
  for (const member of wordsOf(readOnly)) {
    if (Object.hasOwn(prototype, member)) Object.defineProperty(prototype, member, { set: undefined });
  }
  makeEnumerable(Class);
  // Constants come first in the list.
  if (members < 'a') for (const [, key, value] of members.matchAll(/\b([A-Z_]{4,})=(\d+)/g)) Class[key] = Number(value);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  return Class;
}

/** Has `answer` give the descriptor of any member that is missed on the objects of `Class`. */
function defineOnDemand(Class, answer) {
  const holder = Object.create(Object.getPrototypeOf(Class.prototype));
  Object.setPrototypeOf(Class.prototype, host.watchMisses(holder, (name) => {
    const descriptor = typeof name !== 'symbol' && !(name in holder) && answer(`${name}`);
    if (descriptor) Object.defineProperty(holder, name, descriptor);
  }));
}

/** Lets `list[0]` stand for `list.item(0)`. @param {string} name */
const byIndex = (name) =>
  /^\d+$/.test(name) && {
    get() {
      return (this.elements ?? this).item(Number(name)) || undefined;
    },
  };

/** @param {string} name @param {string} message @returns {never} */
function fail(name, message) {
  throw new DOMException(message, name);
}

module.exports = { finish, fail, defineOnDemand, byIndex, wordsOf, shapes };
