// Measures requests made one after another, and then a burst of them on the open connections.
// hosts: chromium
// until: 1000
// points: [{"latency":60,"burst":4},{"latency":120,"burst":12}]
sim.route('/item', { latency: sim.param('latency', 60), body: 'item' });
const load = async () => (await fetch('/item')).text();
(async () => {
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    await load();
    sim.record('one', performance.now() - start);
  }
  const start = performance.now();
  await Promise.all(Array.from({ length: sim.param('burst', 4) }, load));
  sim.record('burst', performance.now() - start);
})();
