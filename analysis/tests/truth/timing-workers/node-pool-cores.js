// Measures how long eight computing jobs take, half of them a worker's, in units of one job: threads beyond the cores buy nothing.
// hosts: node
// points: [{"pool_size":1},{"pool_size":2},{"pool_size":8}]
const { pbkdf2 } = require('node:crypto');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const job = () => new Promise((done) => pbkdf2('word', 'salt', 80_000, 32, 'sha256', done));
const jobs = (count) => Promise.all(Array.from({ length: count }, job));

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

if (isMainThread) {
  const worker = new Worker(__filename);
  const answer = () => new Promise((answered) => worker.once('message', answered));
  answer().then(async () => {
    for (let round = 0; round < 3; round++) {
      const one = await time(job);
      const all = await time(() => Promise.all([answer(), worker.postMessage('go'), jobs(4)]));
      sim.record('jobs_long', all / one);
    }
    worker.terminate();
  });
} else {
  parentPort.on('message', () => jobs(4).then(() => parentPort.postMessage('done')));
  parentPort.postMessage('ready');
}
