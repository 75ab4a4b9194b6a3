// Retries with backoff, and an abort.
import retry, { AbortError } from 'p-retry';
let calls = 0;
const flaky = async () => { if (++calls < 3) throw new Error('no ' + calls); return 'ok'; };
setTimeout(() => console.log('between'), 750);
console.log(await retry(flaky, { minTimeout: 500, onFailedAttempt: (it) => console.log('failed', it.attemptNumber, it.retriesLeft) }));
await retry(() => { throw new AbortError('stop'); }).catch((error) => console.log(error.message));
