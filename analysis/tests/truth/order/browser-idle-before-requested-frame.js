// Once a long idle period has begun, a frame that is only requested holds no idle callback back.
// hosts: chromium
requestIdleCallback(() => {
  console.log('idle 1');
  setTimeout(() => {
    requestAnimationFrame(() => console.log('frame'));
    requestIdleCallback(() => console.log('idle 2'));
  }, 0);
});
