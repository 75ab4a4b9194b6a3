// A hidden page runs immediate tasks and idle callbacks at once, delayed tasks together at a wake-up, and frames when shown.
// hosts: chromium
// until: 3500
document.addEventListener('visibilitychange', () => {
  console.log(document.visibilityState);
  if (!document.hidden) return;
  requestAnimationFrame(() => console.log('frame'));
  requestIdleCallback(() => console.log('idle'));
  scheduler.postTask(() => console.log('posted'));
  setTimeout(() => console.log('zero timer'), 0);
  // The first wake-up comes at any time within a second, and the next a second later.
  setTimeout(() => {
    const woke = performance.now();
    const tell = (what) => () => console.log(what, 'after', Math.round((performance.now() - woke) / 200) * 200);
    setTimeout(tell('timer'), 300);
    scheduler.postTask(tell('delayed task'), { delay: 200 });
    AbortSignal.timeout(100).onabort = tell('abort');
    setTimeout(() => sim.setVisible(true), 400);
  }, 30);
});
sim.setVisible(false);
