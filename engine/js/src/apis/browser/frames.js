// Animation and idle callbacks.
'use strict';
const host = require('host');
const { needFunction } = require('errors');

/** The task of each idle callback that has not run. @type {Map<number, [number, number]>} */
const idleTasks = new Map();
let idleRequests = 0;

/** @param {(timestamp: number) => void} callback @returns {number} */
function requestAnimationFrame(callback) {
  return host.requestFrame(host.site(needFunction(callback)), callback);
}

/** @param {number} id */
function cancelAnimationFrame(id) {
  host.cancelFrame(id);
}

/** @param {(deadline: object) => void} callback @param {{timeout?: number}} [options] @returns {number} */
function requestIdleCallback(callback, options) {
  const id = ++idleRequests;
  const run = (deadline, didTimeout) => {
    idleTasks.delete(id);
    callback({ didTimeout, timeRemaining: () => Math.max(0, deadline - host.now()) });
  };
  idleTasks.set(id, host.requestIdle(host.site(needFunction(callback)), run, options?.timeout >>> 0));
  return id;
}

/** @param {number} id */
function cancelIdleCallback(id) {
  if (idleTasks.has(id)) host.cancelIdle(...idleTasks.get(id));
  idleTasks.delete(id);
}

module.exports = { requestAnimationFrame, cancelAnimationFrame, requestIdleCallback, cancelIdleCallback };
