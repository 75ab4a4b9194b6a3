// Measures the frame interval, and the wait of a timer set in each frame, as frames outgrow the display's period.
// hosts: chromium
// until: 750
// points: [{"cost":6},{"cost":21},{"cost":38}]
const cost = sim.param('cost', 6);
let frames = 0;
let previous;
requestAnimationFrame(function animate() {
  const now = performance.now();
  if (previous) sim.record('interval', now - previous);
  previous = now;
  setTimeout(() => sim.record('timer_wait', performance.now() - now), 0);
  if (++frames < 15) requestAnimationFrame(animate);
  sim.work(cost);
});
