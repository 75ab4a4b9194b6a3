// Measures a job cut into posted tasks, and the gaps of a 10 ms interval beside it.
// hosts: chromium
// until: 450
// points: [{"chunk":2,"priority":"user-visible"},{"chunk":12,"priority":"background"}]
const chunk = sim.param('chunk', 2);
const priority = sim.param('priority', 'user-visible');
let previous;
const interval = setInterval(() => {
  const now = performance.now();
  if (previous) sim.record('gap', now - previous);
  previous = now;
}, 10);
(async () => {
  const start = performance.now();
  for (let done = 0; done < 240; done += chunk) await scheduler.postTask(() => sim.work(chunk), { priority });
  sim.record('job', performance.now() - start);
  clearInterval(interval);
})();
