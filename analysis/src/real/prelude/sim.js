// The `sim` global of a real runtime. `node.js` and `browser.js` each supply a platform for it.
/* global SETUP, makeChance, makeLoad */
/* exported installSim, clock, epoch */

/**
 * @typedef {object} Platform
 * @property {(entry: unknown[]) => void} report Hands one `Entry` of report.rs to the driver.
 * @property {(why: 'stopped' | 'horizon') => void} end
 * @property {boolean} isMain
 * @property {(list: () => [string, object][]) => void} shareRoutes Lets later workers see the routes.
 * @property {Map<string, object>} routes Those that this thread starts with.
 * @property {(source: string, onMessage: (message: any) => void) => Outside} spawn
 * @property {Record<string, Function>} own The functions that only this platform has.
 */
/** @typedef {{post: (message: object) => void, hold: (held: boolean) => void}} Outside */

const clock = performance.now.bind(performance);
const { timeOrigin } = performance;
/** A time that threads and processes can compare. */
const epoch = () => timeOrigin + clock();

const WITHOUT_REAL_FORM = ['checkpoint', 'invalidate', 'queueTask', 'file', 'poolJob', 'input', 'inputs', 'setVisible'];

/**
 * @param {Platform} platform
 * @returns {(startedAt: number) => void} Starts the script's clock, at a time from `epoch`.
 */
function installSim(platform) {
  let start = clock();
  let deadline = Infinity;
  const beats = new Map();
  /** Of the latest timer, from which the first beat of a series counts. */
  let lateness = 0;
  const chance = makeChance(SETUP.draws);

  /** @param {string} what */
  function refuse(what) {
    const message = `${what} has no real form in ${SETUP.runtime}`;
    platform.report(['refused', message]);
    throw new Error(message);
  }

  /** @param {number} ms */
  function work(ms) {
    const end = Math.min(clock() + ms, deadline);
    while (clock() < end);
    if (end === deadline) platform.end('horizon');
  }

  /** @param {string} name @param {number} value */
  function record(name, value) {
    const now = clock();
    if (now > deadline) platform.end('horizon');
    else if (now - start >= SETUP.warmup && Number.isFinite(+value)) platform.report(['sample', `${name}`, +value]);
  }

  /** A built-in metric, of which a named callback also gets its own. */
  function measure(metric, name, value) {
    record(metric, value);
    if (name) record(`${metric}[${name}]`, value);
  }

  /** @param {string} name @param {number} period */
  function beat(name, period) {
    const now = clock();
    if (now - start < SETUP.warmup) return;
    beats.set(name, beats.has(name) ? beats.get(name) + period : now - lateness);
    record(`timer.drift[${name}]`, now - beats.get(name));
  }

  /** @param {string} name @param {Function} callback */
  function named(name, callback) {
    const renamed = function (...values) {
      return callback.apply(this, values);
    };
    return Object.defineProperty(renamed, 'name', { value: name });
  }

  globalThis.sim = {
    ...Object.fromEntries(WITHOUT_REAL_FORM.map((name) => [name, () => refuse(`sim.${name}`)])),
    ...chance.functions,
    ...makeLoad(platform, measure, refuse),
    ...platform.own,
    work,
    record,
    beat,
    named,
    now: () => clock() - start,
    busy: (cost) => () => work(Math.max(0, chance.draw(cost))),
    param: (name, fallback) => (Object.hasOwn(SETUP.params, name) ? SETUP.params[name] : fallback),
    print: (...values) => console.log(...values),
    // A real runtime has no trace for a label to show in.
    label() {},
    check(condition, message) {
      if (!condition) platform.report(['check', message === undefined ? 'check failed' : `check failed: ${message}`]);
    },
    stop: () => platform.end('stopped'),
    hostName: () => SETUP.hostName,
  };
  Math.random = chance.functions.random;
  if (SETUP.timesCallbacks || SETUP.expectsBeats) {
    timeCallbacks((metric, name, value) => {
      if (metric === 'timer.lateness') lateness = value;
      if (SETUP.timesCallbacks) measure(metric, name, value);
    });
  }

  return (startedAt) => {
    start = startedAt - timeOrigin;
    deadline = start + SETUP.until;
  };
}

/**
 * Takes `timer.lateness` and `frame.interval`, for a script that reports nothing itself.
 * @param {(metric: string, name: string, value: number) => void} measure
 */
function timeCallbacks(measure) {
  const wrap = (name, watch) => {
    const apply = (real, self, [callback, ...rest]) => {
      if (typeof callback !== 'function') return real.call(self, callback, ...rest);
      const onStart = watch(callback.name, Math.max(0, Number(rest[0]) || 0));
      return real.call(self, function (...values) {
        onStart(clock());
        return callback.apply(this, values);
      }, ...rest);
    };
    if (name in globalThis) globalThis[name] = new Proxy(globalThis[name], { apply });
  };
  const watchTimer = (name, delay) => {
    let due = clock() + delay;
    return (now) => {
      measure('timer.lateness', name, now - due);
      const keepsGrid = SETUP.runtime === 'Chromium' && delay >= 4;
      due = keepsGrid ? due + delay * Math.max(1, Math.ceil((now - due) / delay)) : now + delay;
    };
  };
  wrap('setTimeout', watchTimer);
  wrap('setInterval', watchTimer);

  let frame;
  wrap('requestAnimationFrame', () => {
    const previous = frame;
    return (now) => {
      if (frame) return;
      if (previous) measure('frame.interval', '', now - previous.start);
      frame = { start: now };
      scheduler.postTask(() => (frame = undefined), { priority: 'user-blocking' });
    };
  });
}
