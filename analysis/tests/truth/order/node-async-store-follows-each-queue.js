// A store follows ticks, microtasks, timers, immediates and the pool; a port's listener has that of the port's maker.
// hosts: node
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage(), seen = {};
const note = (what) => () => { seen[what] = [...(seen[what] ?? []), storage.getStore()].sort(); };
for (const id of ['a', 'b']) {
  storage.run(id, () => {
    process.nextTick(note('tick'));
    queueMicrotask(note('microtask'));
    Promise.resolve().then(note('then'));
    setImmediate(note('immediate'));
    const timer = setTimeout(note('refreshed timer'), 5);
    storage.run('other', () => timer.refresh());
    let beats = 0;
    const interval = setInterval(() => { note('interval')(); if (++beats === 2) clearInterval(interval); }, 1);
    require('crypto').randomBytes(8, note('pool'));
    const { port1, port2 } = new MessageChannel();
    storage.run('other', () => {
      port1.once('message', note('port'));
      port2.postMessage(1);
    });
    (async () => { await { then: (done) => { note('thenable')(); setTimeout(done, 1); } }; note('after thenable')(); })();
  });
}
setTimeout(note('outside'), 1);
process.on('exit', () => Object.keys(seen).sort().forEach((what) => console.log(what, seen[what].join())));
