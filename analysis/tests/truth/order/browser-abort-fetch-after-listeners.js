// An aborted posted task is rejected ahead of the signal's listeners, and a fetch behind them.
// hosts: chromium
sim.route('/slow', { latency: 150 });
const controller = new AbortController();
const { signal } = controller;
fetch('/slow', { signal }).catch(() => console.log('fetch'));
signal.onabort = () => queueMicrotask(() => console.log('listener'));
scheduler.postTask(() => {}, { signal, delay: 80 }).catch(() => console.log('posted task'));
setTimeout(() => {
  controller.abort();
  queueMicrotask(() => console.log('after'));
}, 30);
