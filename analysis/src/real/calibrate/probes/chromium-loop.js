// Chromium's dispatch, wake-ups and frames. Each metric is named after the setting that it fits.
// hosts: chromium
/* global sim, scheduler, now, chain, timeMicrotasks */
const started = now();
const frame = () => new Promise(requestAnimationFrame);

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

  await timeMicrotasks();
  console.log('done');
  sim.stop();
})();
