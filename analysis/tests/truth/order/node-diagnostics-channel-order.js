// A channel publishes at once, binds stores, and reports a subscriber's error in a tick.
// hosts: node
const channels = require('diagnostics_channel');
const storage = new (require('async_hooks').AsyncLocalStorage)();
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
channels.subscribe('plain', () => { throw new Error('subscriber'); });
channels.subscribe('plain', (message, name) => console.log(name, message));
channels.channel('plain').publish(1);
const tracing = channels.tracingChannel('job');
tracing.start.bindStore(storage, ({ id }) => id);
for (const phase of ['start', 'end', 'asyncStart', 'asyncEnd', 'error']) {
  tracing[phase].subscribe(({ result, error }) => console.log(phase, storage.getStore(), result, error));
}
tracing.traceSync(() => 2, { id: 'sync' });
tracing.tracePromise(() => Promise.reject(3), { id: 'promise' }).catch(() => console.log('caught'));
tracing.traceCallback((done) => setImmediate(done, null, 4), -1, { id: 'callback' }, undefined, () => console.log('called'));
