// Measures a job's round trip to a worker, and the page's frame interval meanwhile.
// hosts: chromium
// until: 700
// points: [{"job":10},{"job":45}]
const source = `onmessage = ({ data }) => { sim.work(data); postMessage('done'); }; postMessage('ready');`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
const answer = () => new Promise((answered) => (worker.onmessage = answered));
answer().then(async () => {
  let previous;
  let working = true;
  requestAnimationFrame(function animate() {
    const now = performance.now();
    if (previous) sim.record('frame_interval', now - previous);
    previous = now;
    if (working) requestAnimationFrame(animate);
  });
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    worker.postMessage(sim.param('job', 10));
    await answer();
    sim.record('round_trip', performance.now() - start);
  }
  working = false;
});
