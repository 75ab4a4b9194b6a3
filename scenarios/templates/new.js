// A 10 ms heartbeat beside a job that works in chunks.
// hosts: node chromium
// until: 2000
const chunk = sim.param('chunk', 25);

setInterval(function heartbeat() {
  sim.work(0.1);
}, 10);

(async function job() {
  for (;;) {
    sim.work(sim.lognormal(chunk, 0.3));
    await new Promise((wake) => setTimeout(wake, 0));
  }
})();
