// Answers at once, and again for each message.
const { parentPort } = require('node:worker_threads');

parentPort.on('message', () => parentPort.postMessage(0));
parentPort.postMessage(0);
