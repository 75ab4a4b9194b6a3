// Compressing a little takes two trips through the pool: one for the data, and one to flush.
// hosts: node
require('node:zlib').gzip('abc', () => console.log('gzip'));
(function turn(left) {
  sim.work(15);
  console.log('turn');
  if (left > 0) setImmediate(turn, left - 1);
})(3);
