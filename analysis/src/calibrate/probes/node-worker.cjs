// Node's workers and the cost of messages. Each metric is named after the setting that it fits.
// hosts: node
/* global sim */
const { Worker } = require('node:worker_threads');

const now = () => performance.now();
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
  const messages = [
    ['send_mb_ms', 'receive_mb_ms', 'x'.repeat(2e6)],
    ['send_1000_values_ms', 'receive_1000_values_ms', Array.from({ length: 1000 }, (_, id) => ({ id, name: 'abc' }))],
  ];
  for (const [sending, receiving, message] of messages) {
    for (let count = 0; count < 5; count++) {
      const began = now();
      worker.postMessage(message);
      const sent = now();
      await answer(worker);
      sim.record(receiving, now() - sent);
      sim.record(sending, sent - began);
    }
  }
  await worker.terminate();
  console.log('done');
})();
