// Requests sent together are all read at once and answered in order, each framed as its head says.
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
const [http, net] = [require('http'), require('net')];
const server = http.createServer((request, response) => {
  log('request', request.url);
  response.sendDate = false;
  watch(request.url, response, 'finish close');
  if (request.url === '/slow') setImmediate(() => response.end('slow'));
  else if (request.url === '/chunks') response.write('ab', () => response.end('c'));
  else response.writeHead(204, { A: ['1', '2'] }).end();
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket.write(['/slow', '/chunks', '/empty'].map((path) => `GET ${path} HTTP/1.1\r\nHost: a\r\n\r\n`).join(''));
  socket.on('data', (bytes) => {
    log(JSON.stringify(`${bytes}`));
    if (bytes.includes('204')) socket.write('nonsense\r\n');
  });
  socket.on('close', () => server.close(() => clearImmediate(ticker)));
});
