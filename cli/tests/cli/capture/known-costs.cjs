// A service whose costs are known: it computes until its thread has had so much processor time.
const { readFileSync } = require('node:fs');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');

function compute(ms) {
  const used = () => (process.cpuUsage(), parseInt(readFileSync('/proc/thread-self/schedstat', 'latin1')) / 1e6);
  for (const end = used() + ms; used() < end; );
}

let free = 2;
const waiting = [];
const acquire = async () => (free > 0 ? free-- : new Promise((resolve) => waiting.push(resolve)));
const release = () => (waiting.length > 0 ? waiting.shift()() : free++);

const agent = new http.Agent({ keepAlive: true });
const routes = {
  users: () => compute(3),
  async report() {
    compute(2);
    await null;
    compute(2);
    await new Promise(setImmediate);
    compute(4);
  },
  async query() {
    await acquire();
    await sleep(40);
    release();
  },
  // From then on, a call on a reused connection is always under way.
  poll() {
    http.get({ host: '127.0.0.1', port: server.address().port, path: '/query', agent }, (reply) => reply.resume().on('end', routes.poll));
  },
  exit: () => process.exit(7),
  crash: () => process.nextTick(() => null.boom),
};

setInterval(function tidy() {
  compute(5);
}, 100);

const server = http.createServer(async (request, response) => {
  await routes[request.url.split(/[/?]/)[1]]();
  response.end('!');
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port, process.pid));
