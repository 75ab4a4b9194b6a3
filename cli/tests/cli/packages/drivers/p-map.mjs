// Bounded concurrency, over an array and as an iterable.
import map, { pMapIterable } from 'p-map';
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
console.log(await map([120, 20, 40], async (ms) => { await sleep(ms); console.log('done', ms); return ms * 2; }, { concurrency: 2 }));
for await (const value of pMapIterable([60, 10], (ms) => sleep(ms, ms), { concurrency: 2 })) console.log(value);
await map([1, 2], (n) => { throw new Error('bad ' + n); }, { stopOnError: false }).catch((error) => console.log(error.name, error.errors.length));
