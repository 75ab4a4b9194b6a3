// A late interval also drops a point of its grid that is less than a twentieth of a period away.
// hosts: chromium
// until: 1900
const PERIOD = 200;
function trial(overrun, done) {
  const start = performance.now();
  let ticks = 0;
  const interval = setInterval(() => {
    if (++ticks === 1) while (performance.now() < start + PERIOD * (2 + overrun));
    if (ticks < 3) return;
    clearInterval(interval);
    console.log(`late by ${overrun} periods: next at point ${Math.round((performance.now() - start) / PERIOD)}`);
    done();
  }, PERIOD);
}
trial(0.85, () => trial(0.96, () => {}));
