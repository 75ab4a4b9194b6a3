// Chromium's workers and the cost of messages. Each metric is named after the setting that it fits.
// hosts: chromium
/* global sim, now, timeMessages */
const answer = (worker) => new Promise((answered) => (worker.onmessage = answered));

(async () => {
  let worker;
  for (let count = 0; count < 3; count++) {
    worker?.terminate();
    const began = now();
    worker = new Worker('chromium-echo.js');
    sim.record('worker_call_ms', now() - began);
    await answer(worker);
    sim.record('worker_start_ms', now() - began);
  }
  await timeMessages(worker, answer);
  console.log('done');
  sim.stop();
})();
