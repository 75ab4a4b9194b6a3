// A socket takes only so much while its other end does not read, and drains once that end does.
// hosts: node
const net = require('net');
const piece = Buffer.alloc(1 << 20);
let [reader, read] = [undefined, 0];
const server = net.createServer({ pauseOnConnect: true }, (socket) => (reader = socket));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    for (let count = 0; count < 12; count++) client.write(piece);
    client.on('drain', () => client.end(console.log('drain, with most read:', read > 6 << 20)));
    setTimeout(() => {
      console.log('held back:', client.writableLength > 6 << 20);
      reader.on('data', (bytes) => (read += bytes.length)).on('end', () => server.close(console.log('read', read))).resume();
    }, 50);
  });
});
