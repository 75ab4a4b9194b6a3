// A retry around a timeout, and a bulkhead.
import { ConstantBackoff, TimeoutStrategy, bulkhead, handleAll, retry, timeout, wrap } from 'cockatiel';
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const policy = wrap(retry(handleAll, { maxAttempts: 2, backoff: new ConstantBackoff(20) }), timeout(40, TimeoutStrategy.Aggressive));
console.log(await policy.execute(({ attempt }) => { console.log('attempt', attempt); return sleep(attempt < 2 ? 100 : 5, 'ok'); }));
const wall = bulkhead(1, 1);
console.log((await Promise.allSettled([1, 2, 3].map(() => wall.execute(() => sleep(10))))).map((it) => it.status));
