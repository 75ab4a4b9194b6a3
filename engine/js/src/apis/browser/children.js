// The children of a node, linked both ways, so that no step along them or change to them goes through all.
'use strict';

class Children {
  first = null;
  last = null;
  /** @type {Map<object, {previous: ?object, next: ?object}>} */
  #links = new Map();
  /** The child that was last asked for by its index, which is mostly next to the one that will be. */
  #cursor = null;

  get length() { return this.#links.size; }
  after(child) { return this.#links.get(child).next; }
  before(child) { return this.#links.get(child).previous; }

  /** @param {object} child @param {?object} next */
  insert(child, next) {
    const previous = next ? this.before(next) : this.last;
    this.#links.set(child, { previous, next });
    this.#join(previous, child);
    this.#join(child, next);
  }

  /** @param {object} child */
  remove(child) {
    this.#join(this.before(child), this.after(child));
    this.#links.delete(child);
  }

  /** @param {?object} previous @param {?object} next */
  #join(previous, next) {
    if (previous) this.#links.get(previous).next = next;
    else this.first = next;
    if (next) this.#links.get(next).previous = previous;
    else this.last = previous;
    this.#cursor = null;
  }

  /** @param {number} index @returns {object | undefined} */
  at(index) {
    if (!(index >= 0 && index < this.length)) return undefined;
    const end = index < this.length / 2 ? [0, this.first] : [this.length - 1, this.last];
    const isCursorNearer = this.#cursor && Math.abs(this.#cursor[0] - index) < Math.abs(end[0] - index);
    let [at, child] = isCursorNearer ? this.#cursor : end;
    for (; at < index; at++) child = this.after(child);
    for (; at > index; at--) child = this.before(child);
    this.#cursor = [at, child];
    return child;
  }

  *[Symbol.iterator]() {
    for (let child = this.first; child; child = this.after(child)) yield child;
  }

  /** What scripts see: a list that follows every change, as a `NodeList` does, with an array's methods. */
  liveList() {
    const isIndex = (key) => typeof key === 'string' && /^\d+$/.test(key);
    const own = {
      item: (index) => this.at(index) ?? null,
      [Symbol.for('nodejs.util.inspect.custom')]: () => [...this],
    };
    return new Proxy(Object.setPrototypeOf(own, Array.prototype), {
      get: (_, key) => (key === 'length' ? this.length : isIndex(key) ? this.at(Number(key)) : own[key]),
      has: (_, key) => (isIndex(key) ? Number(key) < this.length : key in own),
    });
  }
}

module.exports = { Children };
