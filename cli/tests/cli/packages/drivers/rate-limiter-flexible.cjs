// Points in a window, and a queue in front of them.
const { RateLimiterMemory, RateLimiterQueue } = require('rate-limiter-flexible');
const limiter = new RateLimiterMemory({ points: 2, duration: 1 });
for (const n of [1, 2, 3]) limiter.consume('key').then((left) => console.log(n, left.remainingPoints), () => console.log(n, 'refused'));
const queue = new RateLimiterQueue(new RateLimiterMemory({ points: 1, duration: 1 }));
for (const n of [1, 2]) queue.removeTokens(1).then(() => console.log('token', n));
setTimeout(() => console.log('half a second'), 500);
