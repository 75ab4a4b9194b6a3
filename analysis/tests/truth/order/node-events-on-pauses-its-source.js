// events.on buffers events and pauses their source over its mark; too many listeners give one warning.
// hosts: node
const { EventEmitter, on, once } = require('node:events');
process.on('warning', (warning) => console.log(warning.name, warning.count));
const emitter = Object.assign(new EventEmitter().setMaxListeners(2), {
  pause: () => console.log('pause'),
  resume: () => console.log('resume'),
});
(async () => {
  for await (const [n] of on(emitter, 'n', { highWaterMark: 2, close: ['done'] })) console.log('got', n);
  console.log('loop ends');
})();
for (let count = 0; count < 3; count++) once(emitter, 'n').then(console.log);
for (const n of [1, 2, 3, 4]) emitter.emit('n', n);
emitter.emit('done');
