// Closing with bytes unread resets the other end, a write to a closed socket breaks the next, and a closed port refuses.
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
const closed = (socket) => new Promise((done) => socket.on('close', done));
const plans = [
  (socket) => setImmediate(() => setImmediate(() => socket.destroy())),
  (socket) => socket.resetAndDestroy(),
  (socket) => socket.destroy(),
];
const server = net.createServer({ pauseOnConnect: true }, (socket) => plans.shift()(socket));
server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  const open = (name, options) => watch(name, net.connect({ port, host: '127.0.0.1', ...options }), 'connect end error close');
  const unread = open('unread');
  unread.write('x');
  await closed(unread);
  await closed(open('reset'));
  const late = open('late', { allowHalfOpen: true });
  late.on('end', () => late.write('1', (error) => {
    log('first write', error?.code);
    late.write('2', (error) => log('second write', error?.code));
  }));
  await closed(late);
  server.close();
  await closed(open('refused'));
  clearImmediate(ticker);
});
