// Measures requests made one after another, and then a burst of them.
// hosts: node
// points: [{"latency":40,"burst":3},{"latency":90,"burst":10}]
sim.route('/warm-up', { body: 'ok' });
sim.route('/item', { latency: sim.param('latency', 40), body: 'item' });
const load = async (path) => (await fetch(path)).text();
(async () => {
  for (let round = 0; round < 4; round++) await load('/warm-up');
  for (let round = 0; round < 4; round++) {
    const start = performance.now();
    await load('/item');
    sim.record('one', performance.now() - start);
  }
  const start = performance.now();
  await Promise.all(Array.from({ length: sim.param('burst', 3) }, () => load('/item')));
  sim.record('burst', performance.now() - start);
})();
