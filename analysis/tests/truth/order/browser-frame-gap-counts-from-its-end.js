// The two ticks after which a request waits for the next one count from the end of a slow frame, not from its start.
// hosts: chromium
// until: 900
const frame = () => new Promise(requestAnimationFrame);
(async () => {
  for (const ticks of [0, 1, 2, 3]) {
    for (let settling = 0; settling < 3; settling++) await frame();
    sim.work(20);
    await new Promise((wake) => setTimeout(wake, 17 * ticks + 2));
    const requested = performance.now();
    console.log(ticks, 'ticks:', await frame() < requested ? 'at once' : 'next tick');
  }
})();
