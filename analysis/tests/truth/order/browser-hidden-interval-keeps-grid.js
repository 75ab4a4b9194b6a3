// A hidden page's interval keeps its own grid, and each tick waits for the next wake-up.
// hosts: chromium
// until: 8000
document.addEventListener('visibilitychange', () => {
  setTimeout(() => {
    const woke = performance.now();
    let ticks = 0;
    const interval = setInterval(() => {
      console.log('second', Math.round((performance.now() - woke) / 1000));
      if (++ticks === 4) clearInterval(interval);
    }, 1400);
  }, 30);
});
sim.setVisible(false);
