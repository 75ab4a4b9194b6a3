// A tick that throws after the last timer abandons that drain, so the ticks behind it wait for poll's callback.
// hosts: node
process.on('uncaughtException', () => console.log('threw'));
setTimeout(() => {
  require('node:fs').stat('.', () => console.log('stat'));
  process.nextTick(() => {
    process.nextTick(() => console.log('tick'));
    throw new Error('tick');
  });
  sim.work(5);
}, 20);
