// Loads of one turn are batched, after promise jobs and before immediates.
const DataLoader = require('dataloader');
const loader = new DataLoader(async (keys) => { console.log('batch', keys); return keys.map((key) => key * 2); });
loader.load(1).then(console.log);
Promise.resolve().then(() => loader.load(2)).then(console.log);
process.nextTick(() => loader.load(3));
setImmediate(() => loader.loadMany([1, 4]).then(console.log));
