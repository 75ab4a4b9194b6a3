// Measures the round trip of a large message to a worker that answers in a word.
// hosts: chromium
// until: 450
// points: [{"megabytes":1},{"megabytes":6},{"rows":2000},{"rows":8000}]
const text = 'x'.repeat(sim.param('megabytes', 0) * 1e6);
const rows = Array.from({ length: sim.param('rows', 0) }, (_, id) => ({ id, city: 'Oslo', paid: true }));
const source = `onmessage = ({ data }) => postMessage(data.rows.length); postMessage('ready');`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
const answer = () => new Promise((answered) => (worker.onmessage = answered));
answer().then(async () => {
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    worker.postMessage({ text, rows });
    await answer();
    sim.record('round_trip', performance.now() - start);
  }
});
