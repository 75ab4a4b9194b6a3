// Starts json-server (MIT, github.com/typicode/json-server) as its README does, on sample data.
// routes: {"/orders/17": 0.5, "/orders?_page=3&_limit=50": 0.4, "/orders?q=river&_limit=20": 0.1}
'use strict';
const jsonServer = require('json-server');
const { orders } = require('./data');

const server = jsonServer.create();
server.use(jsonServer.defaults({ logger: false }), jsonServer.router({ orders: orders(2000) }));
server.listen(process.env.PORT, '127.0.0.1');
