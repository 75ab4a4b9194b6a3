// Routes, arrivals and semaphores.
/* global SETUP, epoch, makeServers */
/* exported makeLoad */

/**
 * Runs on a thread of its own, so that arrivals keep coming while the loop is blocked.
 * @param {(message: object) => void} post
 * @param {(step: () => void) => void} later
 * @returns {(source: object) => void} Adds a source of arrivals.
 */
function outsideWorld(post, later) {
  const LONGEST_NAP_MS = 5;
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const now = () => performance.timeOrigin + performance.now();
  const sources = new Set();

  function advance(source) {
    const { id, times, from, perSecond } = source;
    source.index += 1;
    source.next = times ? from + times[source.index] : source.next - (Math.log1p(-Math.random()) * 1000) / perSecond;
    if (Number.isNaN(source.next)) {
      sources.delete(source);
      post({ id, done: true });
    }
  }

  function step() {
    const first = [...sources].reduce((a, b) => (b.next < a.next ? b : a));
    Atomics.wait(cell, 0, 0, Math.min(LONGEST_NAP_MS, Math.max(0, first.next - now())));
    if (first.next <= now()) {
      post({ id: first.id, index: first.index, at: now() });
      advance(first);
    }
    if (sources.size > 0) later(step);
  }

  return (source) => {
    const wasIdle = sources.size === 0;
    sources.add(Object.assign(source, { index: -1, next: source.from }));
    advance(source);
    if (wasIdle && sources.size > 0) later(step);
  };
}

/**
 * @param {import('./sim.js').Platform} platform
 * @param {(metric: string, name: string, value: number) => void} measure
 * @param {(what: string) => never} refuse
 */
function makeArrivals(platform, measure, refuse) {
  const sources = [];
  let open = 0;
  const spawn = () => platform.spawn(outsideWorld.toString(), arrive);
  // A thread takes tens of milliseconds to start, which must not be the script's.
  let outside = SETUP.expectsArrivals && platform.isMain ? spawn() : undefined;

  function arrive({ id, index, at, done }) {
    if (done) return outside.hold(--open > 0);
    const { handler, rows } = sources[id];
    const finish = () => measure('request.latency', handler.name, epoch() - at);
    let result;
    try {
      result = handler(rows ? rows[index] : index);
    } finally {
      if (result instanceof Promise) result.finally(finish);
      else finish();
    }
  }

  function start(schedule, handler, rows) {
    outside ??= spawn();
    outside.hold(++open > 0);
    outside.post({ ...schedule, id: sources.push({ handler, rows }) - 1, from: epoch() });
  }

  return {
    arrivals: (perSecond, handler) => start({ perSecond }, handler),
    arrivalsFrom(path, handler) {
      const { times, rows } = SETUP.arrivals[path.replace(/^\.\//, '')] ?? refuse(`sim.arrivalsFrom('${path}')`);
      start({ times }, handler, rows);
    },
  };
}

/**
 * Sends every fetch to the driver's loopback server, with the reply that it is to give.
 * @param {Map<string, any>} routes
 * @param {(what: string) => never} refuse
 * @param {(url: string) => boolean} [isOwn] Whether it is for a server of the script's, and so goes there.
 */
function redirectFetch(routes, refuse, isOwn) {
  // Node loads fetch on first use, and the script must be the one to pay for that.
  const { value, get } = Object.getOwnPropertyDescriptor(globalThis, 'fetch') ?? { value: globalThis.fetch };
  let requests = 0;

  function fetch(resource, options) {
    const url = String(resource?.url ?? resource);
    const real = value ?? get.call(globalThis);
    if (isOwn?.(url)) return real.call(globalThis, resource, options);
    const bare = url.split(/[?#]/)[0];
    const route = routes.get(url) ?? routes.get(bare) ?? routes.get(bare.replace(/^.*?:\/\/[^/]*/, ''));
    const { latency = 0, status, body = '', bytes } = route ?? { body: '{}' };
    if (latency === null) refuse('a latency function of another thread');
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const reply = { latency: typeof latency === 'function' ? latency() : latency, status, body: text, bytes };
    // Chromium's cache would make requests for one address wait for each other.
    const query = `with=${encodeURIComponent(JSON.stringify(reply))}&n=${epoch()}-${requests++}`;
    return real.call(globalThis, `${SETUP.base}.reply?${query}`, options);
  }

  Object.defineProperty(globalThis, 'fetch', { value: fetch, configurable: true, writable: true });
}

/**
 * @param {import('./sim.js').Platform} platform
 * @param {(metric: string, name: string, value: number) => void} measure
 * @param {(what: string) => never} refuse
 */
function makeLoad(platform, measure, refuse) {
  const { routes } = platform;
  const copyable = ([path, reply]) => [path, typeof reply.latency === 'function' ? { latency: null } : reply];
  const servers = SETUP.expectsSockets ? makeServers(platform, measure, refuse) : undefined;
  redirectFetch(routes, refuse, servers?.isOwn);
  return {
    load: servers?.load ?? (() => refuse('sim.load')),
    ...makeArrivals(platform, measure, refuse),
    route(path, reply = {}) {
      routes.set(path, reply);
      platform.shareRoutes(() => [...routes].map(copyable));
    },
    semaphore: (permits, name) => makeSemaphore(permits, (wait) => measure('semaphore.wait', name, wait)),
    acquire: (semaphore) => semaphore.acquire(),
    release: (semaphore) => semaphore.release(),
  };
}

/** @param {number} permits @param {(ms: number) => void} waited */
function makeSemaphore(permits, waited) {
  const waiting = [];
  return {
    acquire: () =>
      new Promise((admit) => {
        const asked = epoch();
        const grant = () => admit(void waited(epoch() - asked));
        if (permits-- > 0) grant();
        else waiting.push(grant);
      }),
    release: () => void (permits++ < 0 && waiting.shift()()),
  };
}
