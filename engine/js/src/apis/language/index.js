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

/**
 * A number as en-US writes it.
 * @param {number} value
 * @param {string} [locale]
 * @param {object} [options]
 * @returns {string}
 */
function localNumber(value, locale = 'en-US', options = undefined) {
  if (options || !['en', 'en-US'].includes(locale))
    require('errors').unmodelled('toLocaleString with options or another locale');
  const [whole, fraction] = String(Number(value.toFixed(3)))
    .replace('Infinity', '\u221e')
    .split('.');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '');
}

module.exports = { any, localNumber };
