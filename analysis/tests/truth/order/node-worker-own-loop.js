// A worker has its own queues and runs while its parent is busy; its messages all arrive before its exit.
// hosts: node
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('online', () => console.log('online'));
  worker.on('exit', (code) => console.log('exit', code));
  worker.on('message', (message) => {
    console.log(message);
    process.nextTick(() => console.log('parent tick'));
    if (message !== 'ready') return;
    setTimeout(() => {
      worker.postMessage('go');
      setImmediate(() => console.log('parent immediate'));
      sim.work(200);
    }, 5);
  });
} else {
  parentPort.once('message', () => {
    setTimeout(() => parentPort.postMessage('timer'), 20);
    setImmediate(() => parentPort.postMessage('immediate'));
    Promise.resolve().then(() => parentPort.postMessage('promise'));
    process.nextTick(() => parentPort.postMessage('tick'));
    process.exitCode = 3;
  });
  parentPort.postMessage('ready');
}
