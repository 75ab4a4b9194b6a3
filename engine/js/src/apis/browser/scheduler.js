// `scheduler.postTask`, `scheduler.yield` and `TaskController` (Prioritized Task Scheduling).
'use strict';
const host = require('host');
const { AbortController, AbortSignal, PERMIT, whenAborted, follow } = require('abort');
const { eventClass, fire, defineHandlers } = require('event-target');
const { needFunction } = require('errors');

const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', { previousPriority: undefined });
/** The host knows a signal by its place in this list. @type {AbortSignal[]} */
const signals = [];
const numbers = new WeakMap();
/**
 * @type {WeakMap<TaskSignal, {priority: string, isChanging: boolean, dependents: TaskSignal[], source?: TaskSignal}>}
 */
const priorities = new WeakMap();

/** @param {unknown} priority @returns {string} */
function checked(priority) {
  if (['user-blocking', 'user-visible', 'background'].includes(priority)) return priority;
  throw new TypeError(`The provided value '${priority}' is not a valid enum value of type TaskPriority.`);
}

/** @param {AbortSignal} signal @returns {number} */
function numberOf(signal) {
  if (!numbers.has(signal)) numbers.set(signal, signals.push(signal) - 1);
  return numbers.get(signal);
}

class TaskSignal extends AbortSignal {
  constructor(permit, priority) {
    super(permit);
    priorities.set(this, { priority, isChanging: false, dependents: [] });
    host.setSignalPriority(numberOf(this), priority);
  }

  get priority() {
    return priorities.get(this).priority;
  }

  static any(sources, { priority = 'user-visible' } = {}) {
    const leader = priorities.get(priority)?.source ?? priority;
    const signal = new TaskSignal(PERMIT, priorities.has(leader) ? leader.priority : checked(priority));
    if (priorities.has(leader)) priorities.get(leader).dependents.push(signal);
    priorities.get(signal).source = priorities.has(leader) ? leader : undefined;
    return follow(signal, sources);
  }
}
defineHandlers(TaskSignal.prototype, 'prioritychange');

/** @param {TaskSignal} signal @param {string} priority */
function changePriority(signal, priority) {
  const state = priorities.get(signal);
  if (state.isChanging)
    throw new DOMException('Cannot change priority when a prioritychange event is in progress.', 'NotAllowedError');
  const previousPriority = state.priority;
  if (priority === previousPriority) return;
  Object.assign(state, { priority, isChanging: true });
  host.setSignalPriority(numberOf(signal), priority);
  fire(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }), false);
  for (const dependent of state.dependents) changePriority(dependent, priority);
  state.isChanging = false;
}

class TaskController extends AbortController {
  constructor({ priority = 'user-visible' } = {}) {
    super(PERMIT, new TaskSignal(PERMIT, checked(priority)));
  }

  setPriority(priority) {
    changePriority(this.signal, checked(priority));
  }
}

/**
 * A promise for what `callback` gives in the task that `post` queues; aborting rejects it at once.
 * @param {AbortSignal | undefined} signal
 * @param {() => unknown} callback
 * @param {(run: () => void) => [number, number]} post
 */
function promiseTask(signal, callback, post) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw signal.reason;
    const task = post(() => {
      try {
        resolve(callback());
      } catch (error) {
        reject(error);
      }
      forget?.();
    });
    const forget = signal && whenAborted(signal, () => {
      host.cancelTask(...task);
      reject(signal.reason);
    });
  });
}

const scheduler = {
  postTask(callback, options) {
    const { signal, priority, delay = 0 } = options ?? {};
    return promiseTask(signal, callback, (run) => {
      if (!(delay >= 0)) throw new TypeError('The delay must be zero or more milliseconds.');
      const fixed = priority === undefined ? undefined : checked(priority);
      return host.postTask(host.site(needFunction(callback)), run, fixed, signal && numberOf(signal), delay);
    });
  },
  yield: () => promiseTask(signals[host.inheritedSignal()], () => {}, (run) => host.postContinuation(host.site(), run)),
};

module.exports = { scheduler, TaskController, TaskSignal, TaskPriorityChangeEvent };
