// A service whose requests hash on the loop and then on the pool, for comparing host.cores with taskset.
// Hashing is a fixed amount of computing, so unlike a busy-wait it takes longer on a shared core.
// Real: taskset -c 0 node service.cjs RATE
// hosts: node20
const { pbkdf2, pbkdf2Sync } = require('node:crypto');

const rate = typeof sim === 'object' ? sim.param('rate', 50) : Number(process.argv[2]);
const SECONDS = 8;
const LOOP_ROUNDS = 15_000;
const POOL_ROUNDS = 30_000;
const hashNow = (rounds) => pbkdf2Sync('word', 'salt', rounds, 32, 'sha256');
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

// The same Poisson arrivals on both sides.
let seed = 1;
const gap = () => (-Math.log((seed = (seed * 48271) % 2147483647) / 2147483647) * 1000) / rate;

const probes = Array.from({ length: 21 }, () => {
  const began = performance.now();
  hashNow(POOL_ROUNDS);
  return performance.now() - began;
});
const start = performance.now() + 10;
const latencies = [];
for (let offset = gap(); offset < SECONDS * 1000; offset += gap()) {
  const due = start + offset;
  setTimeout(() => {
    hashNow(LOOP_ROUNDS);
    pbkdf2('word', 'salt', POOL_ROUNDS, 32, 'sha256', () => latencies.push(performance.now() - due));
  }, Math.round(due - performance.now()));
}
process.on('exit', () => {
  const rounds_ms = (quantile(probes, 0.5) * 1000) / POOL_ROUNDS;
  console.log(JSON.stringify({ rounds_ms, p50: quantile(latencies, 0.5), p90: quantile(latencies, 0.9) }));
});
