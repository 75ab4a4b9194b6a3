// The platform of a page and its workers. `prelude` is the function that all these files are the body of.
/* global SETUP, prelude, installSim, formatLine, epoch */

const isMain = typeof window !== 'undefined';
// Taken before the prelude wraps them.
const { Worker: RealWorker, setTimeout: wait, requestAnimationFrame: requestFrame } = globalThis;
const nativeRandom = Math.random;
/** Each with its time, by which those of all threads are merged. */
const entries = [];
let startedAt = SETUP.startedAt;
let ended = false;
let listRoutes = () => SETUP.routes ?? [];
let workerReports = isMain ? undefined : new BroadcastChannel(SETUP.channel);
const helpersStarting = [];

/** @param {object} command A `Request` of chromium.rs. */
const askDriver = (command) => globalThis.loopsimDriver(JSON.stringify(command));

function report(entry, at = epoch()) {
  if (!isMain) return workerReports.postMessage([entry, at]);
  if (ended || (at - startedAt > SETUP.until && entry[0] !== 'end')) return;
  entries.push([at, entry]);
  if (entry[0] === 'end') {
    ended = true;
    askDriver({ kind: 'end' });
  }
}

/** A page cannot exit: it falls silent, and the throw ends the callback. */
function end(why) {
  report(['end', why]);
  throw new Error(`the run has ended: ${why}`);
}

/** @type {import('./sim.js').Platform['spawn']} */
function spawn(source, onMessage) {
  const program = `const add = (${source})(postMessage.bind(self), (step) => scheduler.postTask(step));
    onmessage = ({ data }) => add(data);
    postMessage(null);`;
  const worker = new RealWorker(URL.createObjectURL(new Blob([program], { type: 'text/javascript' })));
  helpersStarting.push(new Promise((ready) => (worker.onmessage = ({ data }) => (data ? onMessage(data) : ready()))));
  return { post: (message) => worker.postMessage(message), hold() {} };
}

/** Puts the prelude before each worker's script: here for a blob, and by the server for a file. */
function prepareWorkers() {
  const blobs = new Map();
  const createObjectURL = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  function prepared(url, options) {
    workerReports ??= Object.assign(new BroadcastChannel(SETUP.channel), { onmessage: ({ data }) => report(...data) });
    const inherited = { startedAt, routes: listRoutes() };
    if (blobs.has(url)) {
      const head = `(${prelude})(${JSON.stringify({ ...SETUP, ...inherited })});\n`;
      return createObjectURL(new Blob([head, blobs.get(url)], { type: 'text/javascript' }));
    }
    const file = new URL(url, SETUP.base);
    if (file.protocol === 'data:') report(['refused', 'a worker from a data: URL has no real form here; use a file or a Blob']);
    file.searchParams.set(options?.type === 'module' ? 'module' : 'classic', JSON.stringify(inherited));
    return file;
  }
  const construct = (Real, [url, options], target) => Reflect.construct(Real, [prepared(String(url), options), options], target);
  globalThis.Worker = new Proxy(RealWorker, { construct });
}

const startClock = installSim({
  isMain,
  report,
  end,
  spawn,
  routes: new Map(SETUP.routes),
  shareRoutes: (list) => (listRoutes = list),
  own: isMain && {
    input(type, inMs = 0, target = undefined) {
      if (target) report(['refused', 'the target of sim.input has no real form: real input goes to the body']);
      askDriver({ kind: 'input', type, at: epoch() + inMs });
    },
    inputs(type, perSecond, target = undefined) {
      if (target) report(['refused', 'the target of sim.inputs has no real form: real input goes to the body']);
      // The driver keeps the times, so they come while the page is blocked.
      const gap = () => (-1000 * Math.log1p(-nativeRandom())) / perSecond;
      for (let at = epoch() + gap(); at < startedAt + SETUP.until; at += gap()) askDriver({ kind: 'input', type, at });
    },
    setVisible: (visible) => askDriver({ kind: 'visible', visible: Boolean(visible) }),
  },
});
for (const level of ['log', 'info', 'debug', 'warn', 'error']) {
  console[level] = (...values) => report(['print', formatLine(values)]);
}
prepareWorkers();

/** @param {string} source */
function isClassic(source) {
  try {
    return Boolean(new Function(source.replace(/^#!/, '//')));
  } catch {
    return false;
  }
}

/**
 * Starts the script in a fresh task just after a frame, on a loaded, painted and idle page.
 * @param {string} file @param {string} text
 */
async function start(file, text) {
  const isModule = file.endsWith('.mjs') || !isClassic(text);
  const script = Object.assign(document.createElement('script'), isModule ? { type: 'module', src: file } : { text });
  if (isModule) document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href: file }));
  await Promise.all(helpersStarting);
  return new Promise((started) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      startClock((startedAt = epoch()));
      document.head.append(script);
      started();
    };
    // The first frame after a pause comes at once, off the display's grid; later ones are on it.
    const frames = (left) => requestFrame(() => (left > 0 ? frames(left - 1) : port2.postMessage(0)));
    wait(frames, 150, 3);
  });
}

if (isMain) {
  const collect = () => JSON.stringify(entries.sort((a, b) => a[0] - b[0]).map(([, entry]) => entry));
  Object.defineProperty(globalThis, 'loopsimPage', { value: { start, collect } });
} else startClock(startedAt);
