// Measures when a timer fires behind a long task, and behind a long drain of microtasks.
// hosts: chromium
// until: 600
// points: [{"cost":12},{"cost":45}]
const cost = sim.param('cost', 12);
function trial(metric, block) {
  return new Promise((done) => {
    const start = performance.now();
    setTimeout(() => done(sim.record(metric, performance.now() - start)), 8);
    block();
  });
}
(async () => {
  for (let round = 0; round < 5; round++) {
    await trial('behind_task', () => sim.work(cost));
    await trial('behind_microtasks', async () => {
      for (let step = 0; step < cost; step++) await sim.work(1);
    });
  }
})();
