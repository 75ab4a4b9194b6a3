// An agent's idle socket keeps nothing alive, and a socket's timeout counts from its last activity.
// hosts: node
const http = require('http');
const agent = new http.Agent({ keepAlive: true });
const server = http.createServer((request, response) => {
  if (request.url === '/silent') return;
  let left = 4;
  const drip = setInterval(() => (left-- ? response.write('.') : response.end(clearInterval(drip))), 60);
});
const get = (path) => new Promise((done) => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path, agent, timeout: 200 });
  request.on('response', (response) => response.resume().on('end', () => console.log(path, 'ended')));
  request.on('timeout', () => request.destroy(new Error('too slow')));
  request.on('error', (error) => console.log(path, error.message, request.reusedSocket)).on('close', () => setImmediate(done));
});
server.on('connection', (socket) => socket.unref()).listen(0, '127.0.0.1', async () => {
  for (const path of ['/drip', '/silent', '/drip']) await get(path);
  server.unref();
});
process.on('exit', () => console.log('left with', Object.values(agent.freeSockets).flat().length, 'idle'));
