// A server accepts one connection a turn, a shutdown waits for the pending phase, and an end takes a turn of its own.
// hosts: node
// An immediate in every turn counts the turns, and keeps the loop from sleeping.
let turn = 0;
let ticker;
(function count() { ticker = setImmediate(() => count(turn++)); })();
const log = (...words) => console.log([turn, ...words].join(' ').trim());
function watch(name, emitter, events) {
  for (const event of events.split(' ')) emitter.on(event, (value) => log(name, event, value?.code));
  return emitter;
}
const net = require('net');
const server = net.createServer((socket) => {
  log('connection');
  watch('server', socket, 'data end finish close').on('data', () => socket.end('bye'));
});
server.listen(0, '127.0.0.1', () => {
  let open = 3;
  for (const name of ['a', 'b', 'c']) {
    const client = watch(name, net.connect(server.address().port, '127.0.0.1'), 'connect data end finish close');
    client.write(name, () => log(name, 'written'));
    if (name === 'b') client.end();
    client.on('close', () => --open || server.close(() => clearImmediate(ticker, log('closed'))));
  }
});
