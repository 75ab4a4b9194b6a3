// An unreferenced worker does not keep its parent alive.
// hosts: node
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('exit', () => console.log('worker exit'));
  worker.once('message', (message) => {
    console.log(message);
    worker.unref();
  });
  process.on('exit', () => console.log('process exit'));
} else {
  parentPort.postMessage('started');
  setTimeout(() => parentPort.postMessage('never'), 5000);
}
