// Measures a hidden page's costly interval: its period at first, when its budget runs out, and its period from then on.
// hosts: chromium
// until: 45000
document.addEventListener('visibilitychange', () => {
  const hidden = performance.now();
  let previous;
  let isSpent = false;
  setInterval(() => {
    const now = performance.now();
    const gap = now - previous;
    if (gap > 3000 && !isSpent) sim.record('budget_spent_at', previous - hidden);
    isSpent ||= gap > 3000;
    if (previous && previous - hidden > 1000) sim.record(isSpent ? 'period_without_budget' : 'period', gap);
    previous = now;
    sim.work(100);
  }, 100);
});
sim.setVisible(false);
