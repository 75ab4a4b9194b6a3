// Declares what the real host has and loopsim does not model. index.js describes this, and hands it on.
'use strict';
const host = require('host');

/** Reading these from an object asks for no API: the language and common idioms do it. */
const HARMLESS = new Set(['then', 'toJSON', 'default', '__esModule', 'inspect']);
/** Globals that are no modules, though they are named like them. */
const OBJECTS = new Set(['performance', 'navigator']);
const WORD = /^([^(){}=@]+)(\(\)|\{\}|=.*?)?(?:@(\d*)(-\d+)?)?$/;
const VERSION = Number(host.name.slice('node'.length));
/** @type {Map<string, Map<string, string>>} */
const parsed = new Map();
/** @type {Map<string, Map<string, string | undefined>>} */
const sought = new Map();
const completed = new WeakSet();

/** @param {string} name @returns {never} */
function unmodelled(name) {
  const what = `${name.includes('`') ? name : `\`${name}\``} is not modelled`;
  host.noteNotModelled(`${what}, so using it threw an error that the real host would not`);
  throw Object.assign(new Error(`${what}; docs/javascript.md lists what is`), { code: 'ERR_NOT_MODELLED' });
}

/** @param {string} owner @param {string} [runtime] @returns {string | undefined} */
function listOf(owner, runtime = host.isNode ? 'node' : 'chromium') {
  const lists = require(`names/${runtime}`);
  if (owner === 'globalThis' && host.thread && !host.isNode) return lists.worker;
  const name = owner.replace('.promises', '/promises');
  return Object.hasOwn(lists, name) ? lists[name] : undefined;
}

/** @param {string} [list] @returns {string[]} */
const wordsOf = (list = '') => list.replaceAll('\n', ' ').split(' ').filter(Boolean);

/** The kind of each member that this version has. @param {string} list @returns {Map<string, string>} */
function kindsIn(list) {
  if (!parsed.has(list)) {
    const kinds = new Map();
    for (const word of wordsOf(list)) {
      // Most words are plain functions, and QuickJS's patterns are slow.
      const parts = word.endsWith('()') ? undefined : WORD.exec(word);
      if (!parts) kinds.set(word.slice(0, -2), '()');
      else if (!(VERSION < Number(parts[3]) || VERSION > -parts[4])) kinds.set(parts[1], parts[2] ?? '');
    }
    parsed.set(list, kinds);
  }
  return parsed.get(list);
}

/** The same for one member, without reading a long list whole. @param {string} list @param {string} member */
function kindOf(list, member) {
  const known = sought.get(list) ?? sought.set(list, new Map()).get(list);
  if (known.has(member)) return known.get(member);
  const words = [];
  for (let at = list.indexOf(member); at >= 0 && member; at = list.indexOf(member, at + 1)) {
    if (at === 0 || list[at - 1] <= ' ') words.push(/^\S+/.exec(list.slice(at))[0]);
  }
  return known.set(member, kindsIn(words.join(' ')).get(member)).get(member);
}

/** Whether it is a global there. @param {'node' | 'chromium'} runtime @param {string} name @returns {boolean} */
const isListed = (runtime, name) => kindOf(listOf('globalThis', runtime), name) !== undefined;

/** Node's modules are the owners with plain names in lower case. @returns {string[]} */
const modules = () =>
  Object.keys(require('names/node')).filter((owner) => /^[a-z_][a-z\d_/]*$/.test(owner) && !OBJECTS.has(owner));

/** @param {string} name @param {string} member @param {string} kind @returns {unknown} */
function placeholder(name, member, kind) {
  if (kind === '{}') return complete(name, {});
  if (kind !== '()') return kind === '=undefined' ? undefined : JSON.parse(kind.slice(1));
  const { [member]: stub } = { [member]: function () { unmodelled(name); } };
  if (/^[A-Z]/.test(member)) complete(`${name}.prototype`, stub.prototype);
  return listOf(name) === undefined ? stub : complete(name, stub);
}

/** @param {string} owner @param {object} api @param {string} member @param {string} kind */
function declare(owner, api, member, kind) {
  const name = owner === 'globalThis' ? member : `${owner.replace('.prototype', '')}.${member}`;
  const refuse = () => unmodelled(name);
  const enumerable = owner !== 'globalThis' && kind !== '' && !Object.hasOwn(api, 'constructor');
  let made;
  // A function or an object can be replaced, as a polyfill does. Setting a value expects an effect.
  const replace = function (value) {
    Object.defineProperty(this, member, { value, writable: true, enumerable, configurable: true });
  };
  Object.defineProperty(api, member, {
    get: kind ? () => (made ??= placeholder(name, member, kind)) : refuse,
    set: kind === '()' || kind === '{}' ? replace : refuse,
    enumerable,
    configurable: true,
  });
}

/** Declares `member` on `holder` if the real `owner` has it. @param {string} owner @param {object} holder */
function declareOne(owner, holder, member) {
  if (typeof member === 'symbol' || member in holder) return;
  const list = listOf(owner);
  const kind = list === undefined ? (HARMLESS.has(member) ? undefined : '') : kindOf(list, `${member}`);
  if (kind === undefined) return;
  if (list === undefined) {
    const set = function (value) {
      Object.defineProperty(this, member, { value, writable: true, enumerable: true, configurable: true });
    };
    Object.defineProperty(holder, member, { get: () => unmodelled(`${owner}.${member}`), set, configurable: true });
  } else declare(owner, holder, member, kind);
}

/** @template {object} T @param {string} owner @param {T} api @returns {T} */
function completeLazily(owner, api) {
  const holder = Object.create(Object.getPrototypeOf(api));
  completed.add(api);
  return Object.setPrototypeOf(api, host.watchMisses(holder, (member) => declareOne(owner, holder, member)));
}

/** @template {object} T @param {string} owner @param {T} api @param {string} [list] @returns {T} */
function complete(owner, api, list = completed.has(api) ? '' : listOf(owner)) {
  if (list === undefined) return typeof api === 'function' ? api : completeLazily(owner, api);
  for (const [member, kind] of kindsIn(list)) if (!(member in api)) declare(owner, api, member, kind);
  return api;
}

module.exports = { unmodelled, complete, completeLazily, declareOne, isListed, modules, listOf, kindsIn, wordsOf };
