// Sockets are served in the order in which they became readable, but one that was served in the last turn keeps its place.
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
const turns = async (count) => { while (count--) await new Promise(setImmediate); };
const server = net.createServer((socket) => socket.on('data', (bytes) => log(`${bytes}`)));
server.listen(0, '127.0.0.1', async () => {
  const [a, b] = [1, 2].map(() => net.connect(server.address().port, '127.0.0.1'));
  for (const wait of [4, 1, 2]) {
    await turns(wait);
    const [first, second] = wait === 4 ? [a, b] : [b, a];
    for (const socket of [first, second]) socket.write(socket === a ? 'a' : 'b');
  }
  await turns(2);
  for (const socket of [a, b]) socket.destroy();
  server.close(() => clearImmediate(ticker));
});
