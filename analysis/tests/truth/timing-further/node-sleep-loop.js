// Measures the rounds of a loop that works and then awaits a timer, and its total drift.
// hosts: node
// points: [{"delay":1,"cost":2},{"delay":5,"cost":0},{"delay":16,"cost":3}]
const { setTimeout: sleep } = require('node:timers/promises');

(async () => {
  const start = performance.now();
  for (let round = 0; round < 20; round++) {
    const began = performance.now();
    sim.work(sim.param('cost', 0));
    await sleep(sim.param('delay', 1));
    sim.record('round', performance.now() - began);
  }
  sim.record('total', performance.now() - start);
})();
