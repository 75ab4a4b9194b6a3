// The kinds of event that shapes.js lists, each made on first use.
'use strict';
const { Event, fire } = require('event-target');
const { finish, wordsOf, shapes } = require('dom/interfaces');

/** @type {Map<string, typeof Event>} */
const classes = new Map([['Event', Event]]);
const MODIFIERS = { Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' };
/** The fields that follow from others, since nothing scrolls. */
const DERIVED = {
  pageX: ({ clientX }) => clientX,
  pageY: ({ clientY }) => clientY,
  x: ({ clientX }) => clientX,
  y: ({ clientY }) => clientY,
  which: (given, event) => given.which ?? event.keyCode ?? (event.button === undefined ? 0 : event.button + 1),
};
/** The options that each event was made with. @type {WeakMap<Event, object>} */
const fields = new WeakMap();

/** @param {string} name @returns {typeof Event} */
function eventNamed(name) {
  if (classes.has(name)) return classes.get(name);
  const { parent, members } = shapes[name];
  const Base = eventNamed(parent);
  const { [name]: Class } = {
    [name]: class extends Base {
      constructor(type, options) {
        super(type, options);
        if (Base === Event) fields.set(this, { ...(fields.get(options) ?? options) });
      }
    },
  };
  for (const [field, initial] of wordsOf(members).filter((word) => word.includes('=')).map((word) => word.split('='))) {
    const value = JSON.parse(initial);
    const get = function () {
      return (DERIVED[field] ? DERIVED[field](fields.get(this), this) : fields.get(this)[field]) ?? value;
    };
    Object.defineProperty(Class.prototype, field, { get, enumerable: true, configurable: true });
  }
  if (members?.includes('getModifierState')) {
    Class.prototype.getModifierState = function (key) { return !!this[MODIFIERS[key]]; };
  }
  return classes.set(name, finish(Class)).get(name);
}

/**
 * Fires an event of the page's own. @param {EventTarget} target @param {string} kind @param {string} type
 * @param {object} [options] @returns {boolean} whether its default action may follow
 */
const emit = (target, kind, type, options) => fire(target, new (eventNamed(kind))(type, options));

module.exports = { eventNamed, emit };
