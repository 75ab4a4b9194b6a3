// Where QuickJS's own built-ins would print something else than V8's.
'use strict';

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

module.exports = { any };
