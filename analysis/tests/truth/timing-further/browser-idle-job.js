// Measures a job done in idle callbacks during an animation, and the wait of one with a timeout behind busy frames.
// hosts: chromium
// until: 900
// points: [{"frame_cost":5},{"frame_cost":20}]
const start = performance.now();
let rounds = 0;
requestAnimationFrame(function animate() {
  if (rounds < 8) requestAnimationFrame(animate);
  sim.work(sim.param('frame_cost', 5));
});
(function request() {
  const asked = performance.now();
  requestIdleCallback(() => {
    sim.record('wait', performance.now() - asked);
    sim.work(3);
    if (++rounds < 8) request();
    else sim.record('job', performance.now() - start);
  }, { timeout: 50 });
})();
