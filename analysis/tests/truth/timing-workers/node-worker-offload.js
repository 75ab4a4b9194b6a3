// Measures a job's round trip to a worker, and the period of the parent's 10 ms heartbeat meanwhile.
// hosts: node
// points: [{"job":10},{"job":45}]
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  const answer = () => new Promise((answered) => worker.once('message', answered));
  answer().then(async () => {
    let previous;
    const heartbeat = setInterval(() => {
      const now = performance.now();
      if (previous) sim.record('heartbeat', now - previous);
      previous = now;
    }, 10);
    for (let round = 0; round < 9; round++) {
      const start = performance.now();
      worker.postMessage(sim.param('job', 10));
      await answer();
      sim.record('round_trip', performance.now() - start);
    }
    clearInterval(heartbeat);
    worker.terminate();
  });
} else {
  parentPort.on('message', (ms) => {
    sim.work(ms);
    parentPort.postMessage('done');
  });
  parentPort.postMessage('ready');
}
