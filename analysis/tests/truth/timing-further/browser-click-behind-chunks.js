// Measures the wait of a click behind a job in chunks, and until the frame that answers it.
// hosts: chromium
// until: 400
// points: [{"chunk":40},{"chunk":110}]
const chunk = sim.param('chunk', 40);
const { port1, port2 } = new MessageChannel();
const pressed = performance.now() + 55;
addEventListener('click', () => {
  sim.record('input_delay', performance.now() - pressed);
  sim.work(8);
  requestAnimationFrame(() => sim.record('input_to_frame', performance.now() - pressed));
});
sim.input('click', 55);
let left = 3;
port1.onmessage = () => {
  sim.work(chunk);
  if (--left > 0) port2.postMessage(0);
};
port2.postMessage(0);
