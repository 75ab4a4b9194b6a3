// What each side hears when the other goes away before the head, or within the body.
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
let client;
const PLANS = {
  '/client-leaves': () => client.destroy(),
  '/server-leaves': (response) => response.destroy(),
  '/server-leaves-later': (response) => response.write('a', () => response.destroy()),
  '/client-leaves-later': (response) => { response.write('a'); client.on('response', () => client.destroy()); },
  '/ends': (response) => response.end('a'),
};
const server = http.createServer((request, response) => {
  watch('req', request, 'aborted error close');
  PLANS[request.url](watch('res', response, 'finish close'));
});
server.listen(0, '127.0.0.1', async () => {
  for (const path of Object.keys(PLANS)) {
    client = watch(path, http.get({ host: '127.0.0.1', port: server.address().port, path, agent: false }), 'response error close');
    client.on('response', (response) => watch('answer', response, 'data aborted error end close'));
    await new Promise((done) => client.on('close', done));
    for (let wait = 0; wait < 4; wait++) await new Promise(setImmediate);
  }
  server.close(() => clearImmediate(ticker));
});
