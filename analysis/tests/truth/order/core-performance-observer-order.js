// Performance observers hear of marks and measures together, in one later task.
// hosts: node chromium
const names = (list) => list.getEntries().map((entry) => entry.name).join();
setTimeout(() => {
  performance.mark('early');
  const soon = globalThis.setImmediate ?? setTimeout;
  const first = new PerformanceObserver((list, observer) => {
    console.log('first', names(list), observer === first);
    queueMicrotask(() => console.log('microtask'));
  });
  first.observe({ entryTypes: ['mark', 'measure'] });
  new PerformanceObserver((list) => console.log('second', names(list))).observe({ type: 'mark' });
  soon(() => console.log('queued before'));
  performance.mark('a');
  soon(() => console.log('queued between'));
  performance.measure('b', 'a');
  soon(() => console.log('queued after'));
  setTimeout(() => {
    new PerformanceObserver((list) => console.log('buffered', names(list))).observe({ type: 'mark', buffered: true });
    console.log('observing');
    performance.measure('taken');
    console.log(first.takeRecords().length);
  }, 50);
}, 10);
