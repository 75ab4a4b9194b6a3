// A first-in, first-out list. QuickJS's `shift` moves every item, which would make a long backlog quadratic.
'use strict';

/** @template T */
class Queue {
  /** @type {T[]} */
  #items = [];
  #head = 0;

  get length() { return this.#items.length - this.#head; }
  get first() { return this.#items[this.#head]; }
  set first(item) { this.#items[this.#head] = item; }

  /** @param {T} item */
  push(item) { this.#items.push(item); }

  /** @param {T} item */
  unshift(item) {
    if (this.#head > 0) this.#items[--this.#head] = item;
    else this.#items.unshift(item);
  }

  /** @returns {T | undefined} */
  shift() {
    if (this.#head === this.#items.length) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head++] = undefined;
    if (this.#head === this.#items.length) this.#head = this.#items.length = 0;
    else if (this.#head * 2 > this.#items.length) this.#items = this.takeAll();
    return item;
  }

  /** Empties it. @returns {T[]} */
  takeAll() {
    const all = this.toArray();
    this.#items = [];
    this.#head = 0;
    return all;
  }

  toArray() { return this.#items.slice(this.#head); }
}

module.exports = { Queue };
