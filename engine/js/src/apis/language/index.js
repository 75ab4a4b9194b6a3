// Where QuickJS's own built-ins would print something else than V8's.
'use strict';
const host = require('host');

/**
 * ECMAScript's `Promise.any`, with V8's message.
 * @param {PromiseConstructor} Kind
 * @param {Iterable<unknown>} promises
 * @returns {Promise<unknown>}
 */
function any(Kind, promises) {
  return new Kind((resolve, reject) => {
    const errors = [];
    let left = 1;
    const countDown = () => --left || reject(new AggregateError(errors, 'All promises were rejected'));
    for (const promise of promises) {
      const at = errors.push(undefined) - 1;
      left += 1;
      Kind.resolve(promise).then(resolve, (error) => {
        errors[at] = error;
        countDown();
      });
    }
    countDown();
  });
}

/**
 * V8 asks only whether a later item goes before an earlier one. That decides the result of a comparator that is not
 * consistent, such as the common `a > b ? 1 : -1` (third_party/v8/builtins/array-sort.tq).
 * @template T @param {T[]} list @param {(a: T, b: T) => number} compare @returns {T[]}
 */
function sort(list, compare) {
  const [items, missing, { length }] = [[], [], list];
  for (let at = 0; at < length; at++) if (at in list) (list[at] === undefined ? missing : items).push(list[at]);
  const order = (a, b) => (a > b ? (compare(items[a], items[b]) < 0 ? -1 : 1) : -order(b, a));
  const sorted = host.sort.call([...items.keys()], (a, b) => (a === b ? 0 : order(a, b)));
  for (let at = 0; at < length; at++) {
    if (at < items.length + missing.length) list[at] = items[sorted[at]];
    else delete list[at];
  }
  return list;
}

module.exports = { any, sort };
