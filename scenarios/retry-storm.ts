// A short slowdown behind a limiter makes callers time out, and their retries keep it overloaded afterwards.
// hosts: node
// until: 20s
type Policy = 'none' | 'at-once' | 'backoff' | 'give-up-the-slot';

const policy = sim.param('policy', 'at-once') as Policy;
const rate: number = sim.param('rate', 60); // requests per second
const service: number = sim.param('service', 40); // what the backend takes when it is well
const timeout: number = sim.param('timeout', 300); // for each attempt, the wait for the limiter included
const attempts: number = policy === 'none' ? 1 : sim.param('attempts', 3);
const backend = sim.semaphore(sim.param('permits', 4), 'backend');
const SLOWDOWN = { from: 4000, to: 6000, factor: 4 };

const sleep = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

async function call(signal: AbortSignal): Promise<boolean> {
  await sim.acquire(backend);
  // Under the other policies, an attempt that nobody waits for any more still uses the backend.
  if (policy !== 'give-up-the-slot' || !signal.aborted) {
    const isSlow = sim.now() >= SLOWDOWN.from && sim.now() < SLOWDOWN.to;
    await sleep(sim.lognormal(service, 0.3) * (isSlow ? SLOWDOWN.factor : 1));
  }
  sim.release(backend);
  return true;
}

function attempt(): Promise<boolean> {
  const patience = new AbortController();
  return new Promise((settle) => {
    const timer = setTimeout(function timedOut() {
      patience.abort();
      settle(false);
    }, timeout);
    call(patience.signal).then(settle).finally(() => clearTimeout(timer));
  });
}

sim.arrivals(rate, async function request() {
  let [tried, hasAnswer] = [0, false];
  while (!hasAnswer && tried < attempts) {
    if (tried > 0 && policy === 'backoff') await sleep(sim.random() * timeout * 2 ** tried);
    tried += 1;
    hasAnswer = await attempt();
  }
  sim.record('attempts_count', tried);
  sim.record('gave_up_ratio', hasAnswer ? 0 : 1);
});
