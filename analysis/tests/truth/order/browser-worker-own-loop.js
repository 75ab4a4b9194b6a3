// A worker has its own microtasks and timers, and runs while the page is busy; early messages wait for its script.
// hosts: chromium
// until: 900
const source = `
  postMessage('script');
  queueMicrotask(() => postMessage('microtask'));
  onmessage = ({ data }) => {
    postMessage('got ' + data);
    Promise.resolve().then(() => postMessage('after ' + data));
    if (data === 'go') setTimeout(() => postMessage('timer'), 10);
  };`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
worker.postMessage('first');
worker.postMessage('second');
worker.onmessage = ({ data }) => {
  console.log(data);
  queueMicrotask(() => console.log('page microtask'));
  if (data !== 'after second') return;
  setTimeout(() => {
    worker.postMessage('go');
    setTimeout(() => console.log('page timer'), 1);
    sim.work(120);
    console.log('page done');
  }, 20);
};
