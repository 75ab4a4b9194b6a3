// A mutex with a timeout, and a weighted semaphore.
const { Mutex, Semaphore, withTimeout } = require('async-mutex');
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const mutex = withTimeout(new Mutex(), 90);
for (const name of ['a', 'b', 'c']) mutex.runExclusive(() => sleep(60)).then(() => console.log(name), (error) => console.log(name, error.message));
const semaphore = new Semaphore(2);
semaphore.runExclusive(() => sleep(20), 2).then(() => console.log('heavy'));
semaphore.runExclusive((left) => console.log('light', left));
