// The events of two requests on one kept connection, of which the second waits for the first.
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
const http = require('http');
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const server = http.createServer((request, response) => {
  log('request', request.url, request.complete);
  process.nextTick(() => log('tick', request.complete));
  watch('req', request, 'data end close');
  watch('res', response, 'prefinish finish close');
  request.on('end', () => { response.write('a'); response.end('b', () => log('res ended')); });
});
server.listen(0, '127.0.0.1', () => {
  for (const [path, body] of [['/get'], ['/post', 'text']]) {
    const request = http.request({ host: '127.0.0.1', port: server.address().port, path, agent, method: body ? 'POST' : 'GET' });
    watch(path, request, 'socket prefinish finish response close').end(body);
    request.on('response', (response) => watch(`${path} answer`, response, 'data end close'));
    if (body) request.on('close', () => setImmediate(() => {
      server.closeAllConnections();
      server.close(() => clearImmediate(ticker, log('closed')));
    }));
  }
});
