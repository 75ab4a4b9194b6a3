// Measures a job cut into immediates, and the period of a 5 ms interval beside it.
// hosts: node
// points: [{"chunk":1},{"chunk":3},{"chunk":12}]
const chunk = sim.param('chunk', 1);
let previous;
const interval = setInterval(() => {
  const now = performance.now();
  if (previous) sim.record('period', now - previous);
  previous = now;
}, 5);
const start = performance.now();
let left = 180 / chunk;
setImmediate(function step() {
  sim.work(chunk);
  if (--left > 0) return setImmediate(step);
  clearInterval(interval);
  sim.record('job', performance.now() - start);
});
