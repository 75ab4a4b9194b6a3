// The platform of Node's main thread and workers, which both load it with `--require`.
/* global SETUP, installSim, clock, epoch */

const fs = require('node:fs');
const threads = require('node:worker_threads');

const STOP_SIGNAL = 'SIGUSR2';
const ROUTES = 'loopsim routes';
const entries = [];

function flush() {
  fs.appendFileSync(SETUP.reportFile, entries.splice(0).map((entry) => `${JSON.stringify(entry)}\n`).join(''));
}

/** Writing would disturb what is measured, so only a worker, which can be ended at any time, writes at once. */
function report(entry) {
  entries.push(entry);
  if (!threads.isMainThread || entry[0] !== 'sample') flush();
}

/** As in the model, no `exit` listener runs. */
function end(why) {
  if (threads.isMainThread) {
    report(['end', why]);
    process.reallyExit(0);
  } else if (why === 'stopped') process.kill(process.pid, STOP_SIGNAL);
  process.exit();
}

/** @type {import('./sim.js').Platform['spawn']} */
function spawn(source, onMessage) {
  const ready = new Int32Array(new SharedArrayBuffer(4));
  const program = `const { parentPort, workerData } = require('node:worker_threads');
    parentPort.on('message', (${source})((message) => parentPort.postMessage(message), setImmediate));
    Atomics.store(workerData, 0, 1);
    Atomics.notify(workerData, 0);`;
  const worker = new threads.Worker(program, { eval: true, execArgv: [], workerData: ready }).on('message', onMessage);
  worker.unref();
  Atomics.wait(ready, 0, 0, 5000);
  return { post: (message) => worker.postMessage(message), hold: (held) => (held ? worker.ref() : worker.unref()) };
}

/** A pool job is as many rounds of PBKDF2 as this machine does in that time. */
function makePoolJob() {
  const ROUNDS = 10_000;
  let roundsPerMs;
  function gauge() {
    const trial = () => {
      const began = clock();
      require('node:crypto').pbkdf2Sync('', '', ROUNDS, 32, 'sha256');
      return ROUNDS / (clock() - began);
    };
    return (roundsPerMs ??= [trial(), trial(), trial(), trial(), trial()].sort((a, b) => a - b)[2]);
  }
  function submit(ms, done) {
    require('node:crypto').pbkdf2('', '', Math.max(1, Math.round(ms * gauge())), 32, 'sha256', () => done());
  }
  if (SETUP.expectsPoolJobs) gauge();
  return (ms, done) => (done ? submit(ms, done) : new Promise((resolve) => submit(ms, resolve)));
}

const startClock = installSim({
  isMain: threads.isMainThread,
  report,
  end,
  spawn,
  routes: new Map(threads.getEnvironmentData(ROUTES)),
  shareRoutes: (list) => threads.setEnvironmentData(ROUTES, list()),
  own: { poolJob: makePoolJob() },
});

if (threads.isMainThread) {
  // Whatever the script's own `exit` listeners record is written as it comes.
  process.on('exit', () => {
    flush();
    entries.push = (entry) => fs.appendFileSync(SETUP.reportFile, `${JSON.stringify(entry)}\n`);
  });
  process.on(STOP_SIGNAL, () => end('stopped'));
  require('node:timers').setTimeout(end, Math.min(SETUP.until, 2 ** 31 - 1), 'horizon').unref();
  threads.setEnvironmentData('loopsim start', epoch());
}
startClock(threads.getEnvironmentData('loopsim start'));
