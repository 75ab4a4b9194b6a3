// The three forms of a call that uses the thread pool: with a callback, promised, and blocking.
'use strict';
const host = require('host');
const { needFunction } = require('errors');

/**
 * From a call's arguments: what it asks of the pool, and what it gives when that is done.
 * @typedef {(...values: any[]) => {work: [string, number?, number?], result?: () => unknown}} Plan
 */

/** @param {ReturnType<Plan>} call @param {Function} succeed @param {Function} fail */
const finisher = ({ result }, succeed, fail) => () => {
  let value;
  try {
    value = result?.();
  } catch (error) {
    return fail(error);
  }
  return succeed(value);
};

/** @param {Plan} plan @param {(value: unknown) => unknown[]} [spread] what the callback is given after `null` */
const withCallback =
  (plan, spread = (value) => (value === undefined ? [] : [value])) =>
  (...values) => {
    const callback = needFunction(values.pop(), 'cb');
    const call = plan(...values);
    host.usePool(
      host.site(callback),
      finisher(call, (value) => callback(null, ...spread(value)), callback),
      ...call.work,
    );
  };

/** Node's promised calls are async functions, which shows as one more hop. @param {Plan} plan */
const promised =
  (plan) =>
  async (...values) => {
    const call = plan(...values);
    return await new Promise((resolve, reject) =>
      host.usePool(host.site(), finisher(call, resolve, reject), ...call.work),
    );
  };

/** @param {Plan} plan */
const blocking = (plan) => (...values) => {
  const { work, result } = plan(...values);
  host.blockOn(...work);
  return result?.();
};

/** `name` and `nameSync` for each plan. @param {Record<string, Plan>} plans @returns {Record<string, Function>} */
const bothForms = (plans) =>
  Object.fromEntries(
    Object.entries(plans).flatMap(([name, plan]) => [
      [name, withCallback(plan)],
      [`${name}Sync`, blocking(plan)],
    ]),
  );

module.exports = { withCallback, promised, blocking, bothForms };
