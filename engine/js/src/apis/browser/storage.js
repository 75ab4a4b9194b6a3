// `localStorage` and `sessionStorage`, which start empty in every run. Their items are their own properties.
'use strict';

class Storage {
  get length() { return Object.keys(this).length; }
  key(index) { return Object.keys(this)[index] ?? null; }
  getItem(key) { return Object.hasOwn(this, key) ? this[key] : null; }
  setItem(key, value) { this[key] = value; }
  removeItem(key) { delete this[key]; }
  clear() { for (const key of Object.keys(this)) delete this[key]; }
}

const set = (items, key, value) =>
  Reflect.defineProperty(items, key, { value: `${value}`, writable: true, enumerable: true, configurable: true });

module.exports = {
  Storage, localStorage: new Proxy(new Storage(), { set }), sessionStorage: new Proxy(new Storage(), { set }),
};
