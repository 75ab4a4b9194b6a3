// Node's start, dispatch and wake-ups. Each metric is named after the setting that it fits.
// hosts: node
/* global sim, now, chain, timeMicrotasks */

async function probe() {
  const sleeps = (metric, links, delay) => chain(metric, links, (link) => setTimeout(link, delay), { delay });
  await sleeps('wake_ms', 40, 1);
  await sleeps('cold_after_ms', 30, 3);
  await sleeps('wake_cold_ms', 20, 15);
  await chain('call_cold_ms', 15, (link) => setTimeout(link, 5), { cost: 14, delay: 5 });
  await chain('task_ms', 60, setImmediate);
  await chain('task_cold_ms', 15, setImmediate, { cost: 14 });
  let next;
  const overrun = setInterval(() => next(), 1);
  await chain('timers_cold_ms', 15, (link) => (next = link), { cost: 14 });
  clearInterval(overrun);

  await timeMicrotasks();

  const beforePrint = now();
  console.log('done');
  sim.record('first_print_ms', now() - beforePrint);
}

setImmediate(() => {
  sim.record('loop_start_ms', now() - mainEnded);
  probe();
});
const mainEnded = now();
