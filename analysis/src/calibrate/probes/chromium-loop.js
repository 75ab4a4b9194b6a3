// Chromium's dispatch, wake-ups and frames. Each metric is named after the setting that it fits.
// hosts: chromium
/* global sim, scheduler */
const now = () => performance.now();
const started = now();
const frame = () => new Promise(requestAnimationFrame);

/**
 * Records what passes between links of a chain, beyond their work and their delay.
 * @param {string} metric @param {number} links @param {(link: () => void) => void} schedule
 */
function chain(metric, links, schedule, { cost = 0, delay = 0 } = {}) {
  return new Promise((done) => {
    let previous;
    (function link() {
      const began = now();
      if (previous !== undefined) sim.record(metric, began - previous - cost - delay);
      previous = began;
      if (links-- === 0) return done();
      sim.work(cost);
      schedule(link);
    })();
  });
}

async function probeFrames() {
  const first = await frame();
  const period = (await frame()) - first;
  sim.record('display_phase_ms', started - (first - period));
  for (let count = 0; count < 12; count++) {
    const tick = await frame();
    sim.record('frame_hop_ms', now() - tick);
  }
  for (let count = 0; count < 12; count++) {
    await frame();
    requestAnimationFrame(() => {});
    const idle = new Promise((wake) => requestIdleCallback(wake));
    sim.work(5);
    const ended = now();
    await idle;
    sim.record('composite_ms', now() - ended);
  }
}

(async () => {
  await probeFrames();
  // A posted task's delay is not clamped, however long the chain.
  const sleeps = (metric, links, delay) => chain(metric, links, (link) => scheduler.postTask(link, { delay }), { delay });
  await sleeps('wake_ms', 30, 1);
  await sleeps('cold_after_ms', 20, 3);
  await sleeps('wake_cold_ms', 12, 15);
  await chain('call_cold_ms', 12, (link) => setTimeout(link, 5), { cost: 14, delay: 5 });
  await chain('task_ms', 60, (link) => scheduler.postTask(link));
  await chain('task_cold_ms', 12, (link) => scheduler.postTask(link), { cost: 14 });

  const MICROTASKS = 500;
  const began = now();
  for (let count = 0; count < MICROTASKS; count++) await null;
  sim.record('microtask_ms', (now() - began) / MICROTASKS);
  console.log('done');
  sim.stop();
})();
