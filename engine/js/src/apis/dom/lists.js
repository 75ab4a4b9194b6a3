// `NodeList` and `HTMLCollection`: views of nodes that can be indexed.
'use strict';
const { finish } = require('dom/interfaces');
const { page } = require('dom/page');

/** @typedef {{count: () => number, at: (index: number) => Node | undefined, named?: (name: string) => Node}} View */
/** @type {WeakMap<object, View>} */
const views = new WeakMap();
const { values, keys, entries, forEach } = Array.prototype;

const LIST = {
  get length() { return views.get(this).count(); },
  item(index) { return views.get(this).at(index >>> 0) ?? null; },
  [Symbol.iterator]: values,
  [Symbol.for('nodejs.util.inspect.custom')]() { return [...this]; },
};
const NodeList = finish(class NodeList {}, LIST, { values, keys, entries, forEach });
const HTMLCollection = finish(class HTMLCollection {}, LIST, {
  namedItem(name) { return [...this].find((each) => each.id === name || each.getAttribute('name') === name) ?? null; },
});

/** @param {string | symbol} key @returns {number} -1 if it is no index */
const indexOf = (key) => (typeof key === 'string' && `${key >>> 0}` === key ? key >>> 0 : -1);

/** A list that follows every change. @param {Function} Kind @param {View} view */
function liveList(Kind, view) {
  const has = (key) => indexOf(key) >= 0 && indexOf(key) < view.count();
  const list = new Proxy(Object.create(Kind.prototype), {
    get: (own, key) =>
      key === 'length'
        ? view.count()
        : indexOf(key) >= 0
          ? view.at(key >>> 0)
          : key in own || typeof key === 'symbol'
            ? Reflect.get(own, key, list)
            : (view.named?.(key) ?? own.namedItem?.call(list, key) ?? undefined),
    has: (own, key) => has(key) || key in own,
    ownKeys: (own) => [...Array.from({ length: view.count() }, (_, at) => `${at}`), ...Reflect.ownKeys(own)],
    getOwnPropertyDescriptor: (own, key) => (has(key)
      ? { value: view.at(key >>> 0), enumerable: true, configurable: true }
      : Reflect.getOwnPropertyDescriptor(own, key)),
  });
  views.set(list, view);
  return list;
}

/** A list that stays as it is. @param {Node[]} nodes @returns {NodeList} */
function fixedList(nodes) {
  const list = Object.assign(Object.create(NodeList.prototype), nodes);
  views.set(list, { count: () => nodes.length, at: (index) => nodes[index] });
  return list;
}

/** What `find` gives, found again only once the page's elements have changed. @param {() => Element[]} find */
function cached(find) {
  let [version, found] = [-1, []];
  return () => {
    if (version !== page.version) [version, found] = [page.version, find()];
    return found;
  };
}

/** @param {() => Element[]} find @param {Function} [Kind] */
function collection(find, Kind = HTMLCollection) {
  const current = cached(find);
  return liveList(Kind, { count: () => current().length, at: (index) => current()[index] });
}

module.exports = { NodeList, HTMLCollection, LIST, liveList, fixedList, cached, collection };
