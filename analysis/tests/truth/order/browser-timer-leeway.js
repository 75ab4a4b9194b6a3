// A timer of 32 ms or more, and any delayed posted task, takes its place as if it were due 8 ms later.
// hosts: chromium
// until: 400
setTimeout(() => {
  const log = (name) => () => console.log(name);
  scheduler.postTask(log('posted 5'), { delay: 5 });
  AbortSignal.timeout(18).onabort = log('abort 18');
  setTimeout(log('timer 32'), 32);
  sim.work(5);
  for (const delay of [4, 12, 17, 25, 31]) setTimeout(log(`timer 5 + ${delay}`), delay);
  sim.work(80);
}, 20);
