// Measures the latency of file calls while busy immediates fill every turn of the loop.
// hosts: node
// points: [{"chunk":2},{"chunk":5},{"chunk":14}]
const fs = require('node:fs');

let busy = true;
setImmediate(function load() {
  sim.work(sim.param('chunk', 2));
  if (busy) setImmediate(load);
});
async function measure(metric, call) {
  const start = performance.now();
  await call();
  sim.record(metric, performance.now() - start);
}
(async () => {
  for (let round = 0; round < 7; round++) {
    await measure('stat', () => new Promise((done) => fs.stat(__filename, done)));
    await measure('read_file', () => fs.promises.readFile(__filename));
  }
  busy = false;
})();
