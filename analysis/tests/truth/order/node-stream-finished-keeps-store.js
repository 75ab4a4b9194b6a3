// From Node 22 the callback of finished has the store of its caller. An EventEmitterAsyncResource has that of its maker.
// hosts: node
const { AsyncLocalStorage } = require('node:async_hooks');
const { EventEmitterAsyncResource } = require('node:events');
const { PassThrough, finished } = require('node:stream');
const storage = new AsyncLocalStorage();
const stream = new PassThrough();
const emitter = storage.run('maker', () => new EventEmitterAsyncResource({ name: 'pool' }));
emitter.on('done', () => console.log('listener', storage.getStore()));
storage.run('watcher', () => finished(stream, () => console.log('finished', storage.getStore())));
storage.run('ender', () => emitter.emit('done', stream.destroy()));
