// Node's workers and the cost of messages. Each metric is named after the setting that it fits.
// hosts: node
/* global sim, now, timeMessages */
const { Worker } = require('node:worker_threads');

const answer = (worker) => new Promise((answered) => worker.once('message', answered));

(async () => {
  let worker;
  for (let count = 0; count < 3; count++) {
    await worker?.terminate();
    const began = now();
    worker = new Worker(`${__dirname}/node-echo.cjs`);
    sim.record('worker_call_ms', now() - began);
    await answer(worker);
    sim.record('worker_start_ms', now() - began);
  }
  await timeMessages(worker, answer);
  await worker.terminate();
  console.log('done');
})();
