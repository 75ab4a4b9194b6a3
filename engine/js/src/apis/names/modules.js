// Fits one of Node's modules to the list of what the simulated version really has.
'use strict';
const { complete, listOf, kindsIn } = require('errors');

const lists = require('names/node');

/** Has `use` see a member's value: at once, or whenever a getter gives it. */
function whenRead(api, member, use) {
  const { value, get, set, configurable } = Object.getOwnPropertyDescriptor(api, member);
  if (!get) return void use(value);
  const watched = function () {
    const given = get.call(this);
    use(given);
    return given;
  };
  if (configurable) Object.defineProperty(api, member, { get: watched, set });
}

/**
 * Takes away what only other versions have, and declares what is not modelled, also of its classes and namespaces.
 * @template {object} T @param {string} name @param {T} api @returns {T}
 */
function fitModule(name, api) {
  const list = listOf(name) ?? '';
  for (const member of Object.keys(api)) {
    const path = `${name}.${member}`;
    if (!kindsIn(list).has(member) && new RegExp(`(^|\\s)${member}[({=@]`).test(list)) delete api[member];
    else if (lists[`${path}.prototype`]) whenRead(api, member, (Kind) => complete(`${path}.prototype`, Kind.prototype));
    else if (lists[path]) whenRead(api, member, (value) => Object.isExtensible(value) && complete(path, value));
  }
  return complete(name, api);
}

module.exports = { fitModule };
