// Prints each member whose presence or kind differs from the list of real Node's.
const lists = require('./names.cjs');

const VERSION = parseInt(process.versions.node);
/** QuickJS has these parts of the language whatever the version. */
const NEWER_LANGUAGE = /^(Iterator|SuppressedError|(Async)?DisposableStack|Float16Array)$/;
let looks = 0;

/** @param {string} owner @returns {object | undefined} */
function find(owner) {
  const [root, ...path] = owner.split('.');
  const isGlobal = ['globalThis', 'Intl', 'WebAssembly', 'navigator', 'performance'].includes(root);
  const object = path.reduce((parent, name) => parent?.[name], isGlobal ? globalThis[root] : require(`node:${root}`));
  // A class that is not modelled cannot be made, so it needs no methods.
  return path.at(-1) === 'prototype' && Reflect.ownKeys(object ?? {}).length < 2 ? undefined : object;
}

/** @param {object} object @param {string} member @returns {string} */
function typeOf(object, member) {
  try {
    return typeof object[member];
  } catch (error) {
    return error.code;
  }
}

for (const [owner, list] of Object.entries(lists)) {
  const [object, kinds] = [find(owner), new Map()];
  for (const word of object ? list.match(/\S+/g) ?? [] : []) {
    const [, member, kind = '', since, until] = /^([^(){}=@]+)(\(\)|\{\}|=.*?)?(?:@(\d*)(-\d+)?)?$/.exec(word);
    const isThere = !(VERSION < Number(since) || VERSION > -until);
    if (isThere || !kinds.has(member)) kinds.set(member, isThere ? kind : undefined);
  }
  for (const [member, kind] of kinds) {
    looks += 1;
    const wanted = { '()': 'function', '{}': 'object', '=undefined': 'undefined' }[kind] ?? (kind && typeof JSON.parse(kind.slice(1)));
    const mayBeNewer = kind === undefined && (owner.includes('.') || NEWER_LANGUAGE.test(member));
    if (member in object !== (kind !== undefined) && !mayBeNewer) console.log(owner, member, member in object ? 'is extra' : 'is missing');
    else if (wanted && typeOf(object, member) !== wanted) console.log(owner, member, 'is no', wanted);
  }
}
console.log('looked at over 3,000:', looks > 3000);
