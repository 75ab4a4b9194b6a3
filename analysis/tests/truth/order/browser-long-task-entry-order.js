// A long task is reported behind the tasks that it queued, and a later observer can still ask for it.
// hosts: chromium
// until: 700
const tell = (name) => (list) => {
  for (const entry of list.getEntries()) if (entry.duration >= 115) console.log(name, entry.name, entry.entryType);
};
new PerformanceObserver(tell('observer')).observe({ entryTypes: ['longtask'] });
setTimeout(() => {
  setTimeout(() => {
    console.log('timer');
    setTimeout(() => console.log('its timer'));
  });
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  sim.work(120);
  setTimeout(() => new PerformanceObserver(tell('buffered')).observe({ type: 'longtask', buffered: true }), 100);
}, 10);
