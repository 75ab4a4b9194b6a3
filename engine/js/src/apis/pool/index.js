// The three forms of a call that uses the thread pool: with a callback, promised, and blocking.
'use strict';
const host = require('host');
const { abortError, needFunction } = require('errors');

/** @typedef {[string, number?, number?]} Work one kind of job, and its size */
/**
 * @typedef {object} Call
 * @property {Work} [work] its last trip; without one it never reaches the pool, and answers in a tick
 * @property {Work[]} [before] the trips ahead of that, each of which takes a turn of the loop
 * @property {AbortSignal} [signal] which cuts those short
 * @property {() => unknown} [result] what it gives when all is done
 */
/** From a call's arguments. @typedef {(...values: any[]) => Call} Plan */

/** @param {Call} call @param {number} site @param {Function} succeed @param {Function} fail */
function perform({ work, before = [], signal, result }, site, succeed, fail) {
  const finish = () => {
    if (signal?.aborted) return fail(abortError(signal));
    let value;
    try {
      value = result?.();
    } catch (error) {
      return fail(error);
    }
    return succeed(value);
  };
  let taken = 0;
  const next = () => {
    if (taken < before.length && !signal?.aborted) host.usePool(site, next, ...before[taken++]);
    else host.usePool(site, finish, ...work);
  };
  if (work && !signal?.aborted) next();
  else host.nextTick(finish);
}

/** @param {Plan} plan @param {(value: unknown) => unknown[]} [spread] what the callback is given after `null` */
const withCallback =
  (plan, spread = (value) => (value === undefined ? [] : [value])) =>
  (...values) => {
    while (values.length > 1 && values.at(-1) === undefined) values.pop();
    const callback = needFunction(values.pop(), 'cb');
    perform(plan(...values), host.site(callback), (value) => callback(null, ...spread(value)), callback);
  };

/** Node's promised calls are async functions, which shows as one more hop. @param {Plan} plan */
const promised =
  (plan) =>
  async (...values) => {
    const call = plan(...values);
    if (call.signal?.aborted) throw abortError(call.signal);
    return call.work
      ? await new Promise((resolve, reject) => perform(call, host.site(), resolve, reject))
      : call.result?.();
  };

/** @param {Plan} plan */
const blocking = (plan) => (...values) => {
  const { work, before = [], result } = plan(...values);
  if (work) for (const trip of [...before, work]) host.blockOn(...trip);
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
