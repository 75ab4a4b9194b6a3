// A client of the script's own server, with a timeout.
import http from 'node:http';
import axios from 'axios';
const server = http.createServer((request, response) => {
  if (request.url === '/slow') return void setTimeout(() => response.end(), 600);
  response.writeHead(request.url === '/no' ? 404 : 200, { 'content-type': 'application/json' });
  request.pipe(response);
});
await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
const client = axios.create({ baseURL: 'http://127.0.0.1:' + server.address().port, proxy: false });
console.log((await client.post('/echo', { a: 1 })).data);
await client.get('/no').catch((error) => console.log(error.response.status));
await client.get('/slow', { timeout: 100 }).catch((error) => console.log(error.code));
server.close();
