// A worker's pool jobs take the threads that its parent needs.
// hosts: node
const { stat } = require('node:fs');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  new Worker(__filename).on('message', () => {
    setTimeout(() => console.log('timer'), 30);
    stat(__filename, () => console.log('stat'));
  });
} else {
  for (let job = 0; job < 4; job++) sim.poolJob(150, () => {});
  parentPort.postMessage('the pool is full');
}
