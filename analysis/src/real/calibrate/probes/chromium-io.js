// Chromium's input and fetch. Each metric is named after the setting that it fits.
// hosts: chromium
/* global sim, LATENCY, now, sleep, timeFetch */

/** @param {string} metric @param {number} work Done while the key is on its way. */
async function timeKey(metric, work) {
  const DELAY = 10;
  const pressed = new Promise((handled) => addEventListener('keydown', handled, { once: true }));
  const due = now() + DELAY;
  sim.input('keydown', DELAY);
  sim.work(work);
  const since = Math.max(due, now());
  await pressed;
  sim.record(metric, now() - since);
  await sleep(20);
}

(async () => {
  sim.route('/reply', { latency: LATENCY, body: 'reply' });
  await timeFetch({ call: 'fetch_first_ms' });
  for (let count = 0; count < 9; count++) await timeFetch({ call: 'fetch_call_ms', response: 'request_ms', body: 'body_ms' });
  // A response that arrives during other work shows what the loop itself spends on it.
  for (let count = 0; count < 5; count++) {
    const freed = sleep(LATENCY / 2).then(() => (sim.work(1.5 * LATENCY), now()));
    const reply = await fetch('/reply');
    sim.record('response_ms', now() - (await freed));
    await reply.text();
  }
  for (let count = 0; count < 7; count++) {
    await timeKey('input_hop_ms', 0);
    await timeKey('input_dispatch_ms', 25);
  }
  console.log('done');
  sim.stop();
})();
