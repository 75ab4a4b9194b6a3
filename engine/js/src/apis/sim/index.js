// The `sim` global: what a script says about costs, load and measurements.
'use strict';
const host = require('host');

const DISTRIBUTIONS = {
  uniform: 'uniform',
  uniformInt: 'uniform_int',
  exponential: 'exponential',
  normal: 'normal',
  lognormal: 'lognormal',
  pareto: 'pareto',
};

/** @template T @param {boolean} needsNode @param {string} name @param {T} api @returns {T} */
function only(needsNode, name, api) {
  if (needsNode === host.isNode && (needsNode || !host.thread || name === 'queueTask')) return api;
  const owners = needsNode ? 'node18, node20, node22, node24' : 'chromium and html, on the main thread';
  return () => host.refuse(`${host.name} has no \`sim.${name}\` here; these hosts have it: ${owners}`);
}

/** @param {string} name @param {object} given @param {string[]} known */
function checkOptions(name, given, known) {
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray) host.refuse(`unknown option \`${stray}\` of sim.${name}; it has ${known.join(', ')}`);
}

/** @param {number | {dist: string}} cost @returns {() => void} */
function busy(cost) {
  const { dist, ...fields } = typeof cost === 'object' ? cost : { dist: 'constant', ms: cost };
  const parameters = host.costFromFields(DISTRIBUTIONS[dist] ?? dist, Object.entries(fields));
  // The host looks for `__cost`, and then does without this function.
  return Object.assign(() => host.work(Math.max(0, host.draw(...parameters))), { __cost: parameters });
}

/** @param {string} name @param {Function} callback @returns {Function} */
function named(name, callback) {
  require('errors').needFunction(callback);
  const wrapper = function (...values) {
    return callback.apply(this, values);
  };
  return Object.defineProperties(wrapper, { name: { value: String(name) }, __cost: { value: callback.__cost } });
}

class Semaphore {
  #permits;
  #free;
  #site;
  /** What lets each waiter in, by the ticket for its wait. @type {Map<number, () => void>} */
  #waiting = new Map();

  /** @param {number} permits @param {string} [name] */
  constructor(permits, name) {
    if (!Number.isInteger(permits) || permits < 0)
      host.refuse(`semaphore needs a whole number of permits, not ${permits}`);
    this.#permits = this.#free = permits;
    this.#site = host.limiterSite(name ?? '');
  }

  acquire() {
    if (this.#free === 0) {
      const ticket = host.queueAtLimiter(this.#site, this.#permits);
      return new Promise((admit) => this.#waiting.set(ticket, admit));
    }
    this.#free -= 1;
    host.passLimiter(this.#site);
    return Promise.resolve();
  }

  release() {
    const [[ticket, admit] = []] = this.#waiting;
    if (this.#waiting.delete(ticket)) {
      host.grantPermit(ticket);
      admit();
    } else this.#free += 1;
  }
}

const sim = {
  now: host.now,
  work: host.work,
  param: host.param,
  record: host.record,
  label: host.label,
  beat: host.beat,
  check: host.check,
  stop: host.stop,
  checkpoint: host.checkpoint,
  random: host.random,
  arrivals: host.arrivals,
  arrivalsFrom: host.arrivalsFrom,
  busy,
  named,
  print: (...values) => host.write(`${require('inspect').format(...values)}\n`, false),
  hostName: () => host.name,
  choose: (items) =>
    items?.length
      ? items[Math.floor(host.random() * items.length)]
      : host.refuse('choose needs an array with at least one item'),
  semaphore: (permits, name) => new Semaphore(permits, name),
  acquire: (semaphore) => semaphore.acquire(),
  release: (semaphore) => semaphore.release(),
  route(path, reply = {}) {
    checkOptions('route', reply, ['latency', 'status', 'body', 'bytes']);
    const { latency = 0, status = 200, body = '', bytes } = reply;
    host.route(path, latency, status, typeof body === 'string' ? body : JSON.stringify(body), bytes);
  },
  input: only(false, 'input', (type, inMs = 0, target) => require('browser/input').inject(type, inMs, target)),
  inputs: only(false, 'inputs', (...given) => require('browser/input').injectMany(...given)),
  invalidate: only(false, 'invalidate', (costs = {}) => host.invalidate(...Object.entries(costs))),
  setVisible: only(false, 'setVisible', (visible) => require('dom').setVisible(visible)),
  queueTask: only(false, 'queueTask', (source, callback) => {
    host.queueTask(source, host.site(require('errors').needFunction(callback)), () => callback());
  }),
  load: only(true, 'load', (server, options) => void require('http/load').load(server, options)),
  poolJob: only(true, 'poolJob', (ms, callback) =>
    callback
      ? host.usePool(host.site(callback), callback, 'compute', ms)
      : new Promise((done) => host.usePool(host.site(), done, 'compute', ms)),
  ),
  file: only(true, 'file', (path, details = {}) => {
    checkOptions('file', details, ['size', 'content', 'latency']);
    require('fs').describe(path, details);
  }),
};
for (const [name, distribution] of Object.entries(DISTRIBUTIONS)) {
  sim[name] = (...parameters) => host.draw(distribution, ...parameters);
}
const refuseUnknown = (base, key) =>
  typeof key === 'symbol' || key in base || key === 'then' || key === 'toJSON'
    ? base[key]
    : host.refuse(
        host.unknownName(
          'function',
          `sim.${key}`,
          Object.keys(sim).map((name) => `sim.${name}`),
        ),
      );
Object.setPrototypeOf(sim, new Proxy({}, { get: refuseUnknown }));

/** @param {Promise<unknown>} handled @param {number} request */
function finishWhenSettled(handled, request) {
  handled.then(
    () => host.finishRequest(request),
    (reason) => {
      host.finishRequest(request, true);
      throw reason;
    },
  );
}

module.exports = { sim, finishWhenSettled };
