// Measures a port's round trip, and an immediate's wait, while intervals fill every turn of the loop.
// hosts: node
// points: [{"timers":1,"cost":3},{"timers":3,"cost":5}]
const cost = sim.param('cost', 3);
const flood = Array.from({ length: sim.param('timers', 1) }, () => setInterval(() => sim.work(cost), 1));
const { port1, port2 } = new MessageChannel();
const timed = (metric, schedule) => new Promise((done) => {
  const start = performance.now();
  schedule(() => done(sim.record(metric, performance.now() - start)));
});
(async () => {
  await new Promise((started) => setTimeout(started, 5));
  for (let round = 0; round < 9; round++) {
    await new Promise(setImmediate);
    await timed('immediate', setImmediate);
    await timed('message', (done) => {
      port1.once('message', done);
      port2.postMessage(0);
    });
  }
  flood.forEach(clearInterval);
})();
