// Node's pool and fetch. Each metric is named after the setting that it fits.
// hosts: node
/* global sim, LATENCY, now, sleep, timeFetch */
const { stat } = require('node:fs');

/** @param {string} metric */
function timeStat(metric) {
  const began = now();
  return new Promise((done) => stat(__filename, () => done(sim.record(metric, now() - began))));
}

/** With the job done during other work, what is left is the loop's own share. */
async function timeBusyStat() {
  const WORK = 14;
  const began = now();
  await new Promise((done) => {
    stat(__filename, done);
    sim.work(WORK);
  });
  sim.record('pool_call_cold_ms', now() - began - WORK);
}

(async () => {
  for (let count = 0; count < 30; count++) await timeStat('pool_hop_ms');
  for (let count = 0; count < 15; count++) await sleep(15).then(() => timeStat('pool_hop_cold_ms'));
  for (let count = 0; count < 15; count++) await timeBusyStat();

  sim.route('/reply', { latency: LATENCY, body: 'reply' });
  await timeFetch({ call: 'fetch_first_ms' });
  for (let count = 0; count < 3; count++) await timeFetch({});
  for (let count = 0; count < 9; count++) await timeFetch({ call: 'fetch_call_ms', response: 'request_ms', body: 'body_ms' });
  // A response that arrives during other work shows what the loop itself spends on it.
  for (let count = 0; count < 7; count++) {
    const freed = sleep(LATENCY / 2).then(() => (sim.work(LATENCY), now()));
    const reply = await fetch('/reply');
    sim.record('response_ms', now() - (await freed));
    await reply.text();
  }
  // Slow requests hold every connection that there is, so the timed one needs a new one.
  sim.route('/slow', { latency: 3 * LATENCY, body: 'reply' });
  for (let connections = 1; connections <= 5; connections++) {
    const held = Array.from({ length: connections }, () => fetch('/slow').then((reply) => reply.text()));
    await sleep(LATENCY / 2);
    await timeFetch({ response: 'connect_ms' });
    await Promise.all(held);
  }
  console.log('done');
  sim.stop();
})();
