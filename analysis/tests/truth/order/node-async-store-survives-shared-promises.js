// Each waiter of a shared promise goes on with its own store, whoever fulfils or rejects it.
// hosts: node
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage();
const log = (what) => () => console.log(what, storage.getStore());
process.on('unhandledRejection', (reason) => console.log('unhandled', reason, storage.getStore()));
for (const outcome of [0, 1]) {
  let settle;
  const shared = new Promise((...both) => { settle = both[outcome]; });
  storage.run('all', () => Promise.all([shared]).then(log('fulfilled'), log('rejected')));
  storage.run('finally', () => shared.finally(log('finally')).catch(() => {}));
  storage.run('await', async () => { try { await shared; } catch { log('caught')(); } log('went on')(); });
  storage.run('generator', async () => {
    try { for await (const _ of (async function* () { yield shared; })()) log('item')(); } catch { log('caught')(); }
  });
  shared.then(log('none'), log('none'));
  storage.run('settler', () => setTimeout(settle, 1));
}
storage.run('forgetful', () => Promise.resolve(new Promise((_, reject) => setTimeout(reject, 30, 'lost'))));
