// A worker's uncaught error reaches its parent as an event, and the worker goes on.
// hosts: chromium
// until: 700
const source = `onmessage = ({ data }) => { if (data === 1) throw new Error('boom'); setTimeout(() => postMessage('alive'), 50); };`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
worker.onerror = (event) => {
  event.preventDefault();
  console.log('error', event.message.includes('boom'));
};
worker.onmessage = ({ data }) => console.log(data);
worker.postMessage(1);
worker.postMessage(2);
