// Once a loaded page has been hidden for a minute, its timers from the seventh level on wake a minute apart.
// hosts: chromium
// until: 260000
function nest(level) {
  const began = performance.now();
  setTimeout(() => {
    const seconds = Math.round((performance.now() - began) / 1000);
    // The minute's grid has any phase, so the first deep timer waits for any part of one.
    console.log('level', level, level === 7 ? 'ran' : `after ${seconds} s`);
    if (level < 8) nest(level + 1);
    else sim.stop();
  }, 10);
}
document.addEventListener('visibilitychange', () => {
  // A page that has had no deep timer for a minute would get the next one sooner.
  setInterval(() => {}, 100);
  setTimeout(nest, 65_000, 2);
});
setTimeout(() => sim.setVisible(false), 10_000);
