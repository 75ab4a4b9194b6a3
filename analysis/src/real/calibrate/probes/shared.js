// What both runtimes' probes measure with. It is put in front of each, since a probe must be one script.
/* global sim */
/* exported sleep, chain, timeFetch, timeMessages, timeMicrotasks */
const LATENCY = 20;
const now = () => performance.now();
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * Records what passes between links of a chain, beyond their work and their delay.
 * @param {string} metric @param {number} links @param {(link: () => void) => void} schedule
 */
function chain(metric, links, schedule, { cost = 0, delay = 0 } = {}) {
  return new Promise((done) => {
    let previous;
    (function link() {
      const began = now();
      if (previous !== undefined) sim.record(metric, began - previous - cost - delay);
      previous = began;
      if (links-- === 0) return done();
      sim.work(cost);
      schedule(link);
    })();
  });
}

/** @param {Record<string, string>} metrics Names for the parts that are to be recorded. */
async function timeFetch({ call, response, body }) {
  const began = now();
  const pending = fetch('/reply');
  const called = now();
  const reply = await pending;
  const answered = now();
  await reply.text();
  if (body) sim.record(body, now() - answered);
  if (call) sim.record(call, called - began);
  if (response) sim.record(response, answered - called - LATENCY);
}

/** @param {{postMessage: Function}} worker @param {(worker: object) => Promise<unknown>} answer */
async function timeMessages(worker, answer) {
  const messages = [
    ['send_mb_ms', 'receive_mb_ms', 'x'.repeat(2e6)],
    ['send_1000_values_ms', 'receive_1000_values_ms', Array.from({ length: 1000 }, (_, id) => ({ id, name: 'abc' }))],
  ];
  for (const [sending, receiving, message] of messages) {
    for (let count = 0; count < 5; count++) {
      const began = now();
      worker.postMessage(message);
      const sent = now();
      await answer(worker);
      sim.record(receiving, now() - sent);
      sim.record(sending, sent - began);
    }
  }
}

async function timeMicrotasks() {
  const MICROTASKS = 500;
  const began = now();
  for (let count = 0; count < MICROTASKS; count++) await null;
  sim.record('microtask_ms', (now() - began) / MICROTASKS);
}
