// Gives a state of the glue the class that scripts see, as Web IDL would: checked, enumerable and tagged.
'use strict';
const host = require('host');
const { coded, complete } = require('errors');

/** What stands behind each object that a script holds. @type {WeakMap<object, object>} */
const states = new WeakMap();
/** The class for each kind of state. @type {Map<Function, Function>} */
const classes = new Map();

/** @param {object} face @param {object} state */
function join(face, state) {
  states.set(face, state);
  return (state.face = face);
}

/** In a browser, lets the rest of Chromium's members be probed. @param {Function} Class */
function completeClass({ name, prototype }) {
  if (!host.isNode) complete(`${name}.prototype`, prototype, require('names/chromium')[`${name}.prototype`] ?? '');
}

/** The object that scripts know `state` by. @param {?object} state */
const faceOf = (state) => state && (state.face ?? join(Object.create(classes.get(state.constructor).prototype), state));

/** @param {unknown} face @returns {object | undefined} */
const stateOf = (face) => states.get(face);

/**
 * Each member is given the state first. `promises` are methods, and `outcomes` getters, that reject and never throw.
 * @param {string} name
 * @param {{of?: Function, make?: Function, getters?: object, outcomes?: object, methods?: object, promises?: object,
 *   shown?: (state: any) => object, cloned?: (state: any, isTransferred: boolean) => object | undefined}}
 *   parts `make` gives a new object's state; without it scripts can make none
 */
function defineFace(name, { of, make, getters = {}, outcomes = {}, methods = {}, promises = {}, shown, cloned }) {
  const Face = {
    [name]: class {
      constructor(...given) {
        if (!make) throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
        join(this, make(...given));
      }
    },
  }[name];
  const own = (face) => {
    if (face instanceof Face && states.has(face)) return states.get(face);
    throw coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${name}`);
  };
  const throwing = (member) => function (...given) {
    return member(own(this), ...given);
  };
  const rejecting = (member) => function (...given) {
    try {
      return member(own(this), ...given);
    } catch (error) {
      return host.Promise.reject(error);
    }
  };
  const add = (members, wrap, isGetter) => {
    for (const [key, member] of Object.entries(members)) {
      const value = Object.defineProperty(wrap(member), 'name', { value: key });
      const access = isGetter ? { get: value } : { value, writable: true };
      Object.defineProperty(Face.prototype, key, { ...access, enumerable: true, configurable: true });
    }
  };
  add(getters, throwing, true);
  add(outcomes, rejecting, true);
  add(methods, throwing, false);
  add(promises, rejecting, false);
  const everyGetter = (state) => Object.fromEntries(Object.entries(getters).map(([key, get]) => [key, get(state)]));
  Object.defineProperties(Face.prototype, {
    [Symbol.toStringTag]: { value: name, configurable: true },
    [Symbol.for('loopsim.clone')]: { value: throwing((state, isTransferred) => cloned?.(state, isTransferred)) },
    [Symbol.for('nodejs.util.inspect.custom')]: {
      value: throwing((state, depth, options, inspect) => {
        if (depth < 0) return `[${name}]`;
        const inner = { ...options, depth: options?.depth == null ? null : options.depth - 1 };
        return `${name} ${inspect((shown ?? everyGetter)(state), inner)}`;
      }),
      writable: true,
      configurable: true,
    },
  });
  if (of) classes.set(of, Face);
  completeClass(Face);
  return Face;
}

module.exports = { defineFace, faceOf, stateOf, completeClass };
