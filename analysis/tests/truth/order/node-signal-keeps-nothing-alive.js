// A signal is served in the poll phase, before immediates; the listener keeps nothing alive.
// hosts: node
process.on('SIGTERM', (name, number) => console.log(name, number));
process.kill(process.pid, 'SIGWINCH');
console.log(process.kill(process.pid, 0));
process.kill(process.pid);
setImmediate(() => {
  console.log('immediate');
  process.kill(process.pid);
});
