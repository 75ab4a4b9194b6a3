// A circuit breaker opens, and closes again.
const Breaker = require('opossum');
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const breaker = new Breaker((ms) => sleep(ms, 'answer'), { timeout: 30, resetTimeout: 80, errorThresholdPercentage: 1 });
for (const name of ['timeout', 'open', 'reject', 'halfOpen', 'close']) breaker.on(name, () => console.log(name));
(async () => {
  for (const ms of [100, 1]) await breaker.fire(ms).catch((error) => console.log(error.code));
  await sleep(150);
  console.log(await breaker.fire(1), breaker.stats.fires);
})();
