// 100,000 jobs through p-limit: mostly promises, as real code is. speed.py bundles it, for loopsim and for limiter_faketimers.cjs.
import pLimit from 'p-limit';
const limit = pLimit(50), sleep = (ms) => new Promise((done) => setTimeout(done, ms));
let finished = 0;
const job = (i) => limit(async () => { await sleep(1 + i % 20); finished++; });
Promise.all(Array.from({ length: 100_000 }, (_, i) => job(i))).then(() => console.log(finished));
