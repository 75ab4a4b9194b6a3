// Measures the period of a chain of 10 ms timeouts during an animation whose frames outlast the display's period.
// hosts: chromium
// until: 800
// points: [{"cost":20},{"cost":30}]
let links = 0;
requestAnimationFrame(function animate() {
  if (links < 15) requestAnimationFrame(animate);
  sim.work(sim.param('cost', 20));
});
(function arm() {
  const armed = performance.now();
  setTimeout(() => {
    sim.record('period', performance.now() - armed);
    if (++links < 15) arm();
  }, 10);
})();
