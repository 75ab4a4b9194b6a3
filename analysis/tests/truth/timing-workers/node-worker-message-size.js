// Measures the round trip of a large message to a worker that answers in a word.
// hosts: node
// points: [{"megabytes":1},{"megabytes":6},{"rows":2000},{"rows":8000}]
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const text = 'x'.repeat(sim.param('megabytes', 0) * 1e6);
  const rows = Array.from({ length: sim.param('rows', 0) }, (_, id) => ({ id, city: 'Oslo', paid: true }));
  const worker = new Worker(__filename);
  const answer = () => new Promise((answered) => worker.once('message', answered));
  answer().then(async () => {
    for (let round = 0; round < 9; round++) {
      const start = performance.now();
      worker.postMessage({ text, rows });
      await answer();
      sim.record('round_trip', performance.now() - start);
    }
    worker.terminate();
  });
} else {
  parentPort.on('message', () => parentPort.postMessage('done'));
  parentPort.postMessage('ready');
}
