// A shop on plain node:http, in front of stub.js (at 127.0.0.1:$STUB_PORT). The built-in `captured-shop` is a capture of it.
// Searches take the most processor time, but a rare export and a timer hold the loop for longer at a stretch.
// routes: {"/search": 0.5, "/products/17": 0.42, "POST /login": 0.06, "/export": 0.02}
'use strict';
const http = require('node:http');
const pbkdf2 = require('node:util').promisify(require('node:crypto').pbkdf2);
const { json } = require('node:stream/consumers');
const { orders } = require('./data');

const stored = orders(30000).map((order) => JSON.stringify(order));
const load = (count) => stored.slice(0, count).map((row) => JSON.parse(row));
const agent = new http.Agent({ keepAlive: true, maxSockets: 4 });
const ask = (path) => new Promise((resolve, reject) => {
  http.get({ host: '127.0.0.1', port: process.env.STUB_PORT, path, agent }, (reply) => resolve(json(reply))).on('error', reject);
});

const routes = {
  search: () => load(1500).filter((order) => order.note.includes('river')).slice(0, 20),
  products: async () => (await ask('/rows')).slice(0, 10),
  login: async (request) => (await pbkdf2((await json(request)).name, 'salt', 25000, 32, 'sha256')).toString('hex'),
  export: () => load(24000).filter((order) => order.lines.length > 3).length,
};

let index = new Map();
setInterval(function rebuildIndex() {
  index = new Map(load(8000).map((order) => [order.id, order.note]));
}, Number(process.env.INDEX_EVERY_MS ?? 1000));

http.createServer(async (request, response) => {
  const result = await routes[request.url.split('/')[1]](request);
  response.end(JSON.stringify({ result, indexed: index.size }));
}).listen(process.env.PORT, '127.0.0.1');
