// A fast producer feeds a slow sink: backpressure bounds the buffer and the loop's lag, and costs round trips.
// hosts: node
// until: 30s
const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');

const strategy = sim.param('strategy', 'pipeline');
const highWaterMark = sim.param('high_water', 16);
const rows = sim.param('rows', 2000);
const cost = sim.param('cost', 0.2);
const latency = sim.param('latency', 5);
sim.check(strategy === 'pipeline' || strategy === 'ignore', 'strategy must be pipeline or ignore');

function makeRow() {
  sim.work(cost);
  return { madeAt: sim.now() };
}

// A database that takes one round trip for all the rows that wait.
const table = new Writable({
  objectMode: true,
  highWaterMark,
  writev: function insert(batch, done) {
    sim.record('buffered_rows', table.writableLength);
    setTimeout(function inserted() {
      for (const { chunk } of batch) sim.record('row_wait', sim.now() - chunk.madeAt);
      done();
    }, latency);
  },
});

const heartbeat = setInterval(function heartbeat() {}, 10);
table.on('finish', () => {
  sim.record('job_time', sim.now());
  clearInterval(heartbeat);
});

setImmediate(function exportRows() {
  if (strategy === 'ignore') {
    // `write` returns false from the high-water mark on, and this loop does not look.
    for (let row = 0; row < rows; row++) table.write(makeRow());
    table.end();
  } else {
    let left = rows;
    const read = () => query.push(left-- > 0 ? makeRow() : null);
    const query = new Readable({ objectMode: true, highWaterMark: 1, read });
    pipeline(query, table);
  }
});
