// A snippet of the size that people paste.
// hosts: node
console.log('start');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
(async () => console.log(await 'await'))();
queueMicrotask(() => console.log('microtask'));
console.log('end');
