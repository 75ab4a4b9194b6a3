// A short slowdown behind a limiter makes callers time out, and their retries keep it overloaded afterwards.
// hosts: node
// until: 10s
type Policy = 'none' | 'at-once' | 'backoff' | 'budget';

const policy = sim.param('policy', 'at-once') as Policy;
const rate: number = sim.param('rate', 60); // requests per second
const service: number = sim.param('service', 40); // what the backend takes when it is well
const timeout: number = sim.param('timeout', 300); // for each attempt, the wait for the limiter included
const attempts: number = sim.param('attempts', 3);
const backend = sim.semaphore(sim.param('permits', 4), 'backend');
const SLOWDOWN = { from: 2000, to: 4000, factor: 4 };

const sleep = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

async function call(): Promise<boolean> {
  await sim.acquire(backend);
  const isSlow = sim.now() >= SLOWDOWN.from && sim.now() < SLOWDOWN.to;
  await sleep(sim.lognormal(service, 0.3) * (isSlow ? SLOWDOWN.factor : 1));
  sim.release(backend);
  return true;
}

// A timeout does not cancel the call, which still takes its turn at the backend.
function attempt(): Promise<boolean> {
  return new Promise((settle) => {
    const timer = setTimeout(function timedOut() { settle(false); }, timeout);
    call().then(settle).finally(() => clearTimeout(timer));
  });
}

// Under a budget, ten requests earn one retry, and at most ten retries are saved up.
let saved = 0;
function mayRetry(): boolean {
  if (policy !== 'budget') return policy !== 'none';
  if (saved < 1) return false;
  saved -= 1;
  return true;
}

sim.arrivals(rate, async function request() {
  let [tried, hasAnswer] = [0, false];
  saved = Math.min(10, saved + 0.1);
  while (!hasAnswer && tried < attempts && (tried === 0 || mayRetry())) {
    if (tried > 0 && policy === 'backoff') await sleep(sim.random() * timeout * 2 ** tried);
    tried += 1;
    hasAnswer = await attempt();
  }
  sim.record('attempts_count', tried);
  sim.record('gave_up_ratio', hasAnswer ? 0 : 1);
});
