// A worker's uncaught error ends only that worker, with code 1, as does terminating one.
// hosts: node
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  const failing = new Worker(__filename, { workerData: 'fail' });
  failing.on('error', (error) => console.log('error', error.message));
  failing.on('exit', (code) => {
    console.log('exit', code);
    const endless = new Worker(__filename, { workerData: 'spin' });
    endless.on('exit', (code) => console.log('exit', code));
    endless.on('message', async () => console.log('terminated', await endless.terminate()));
  });
} else if (workerData === 'fail') {
  setTimeout(() => {
    throw new Error('boom');
  }, 5);
} else {
  setInterval(() => {}, 5);
  parentPort.postMessage('spinning');
}
