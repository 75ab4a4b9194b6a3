// Turns of the loop that file streams, zlib and some file calls take, with the pool done within each turn.
// hosts: node
const fs = require('node:fs'), zlib = require('node:zlib');
const packed = zlib.gzipSync('x'.repeat(40000));
const calls = {
  'write stream': (done) => fs.createWriteStream('turns.tmp').end('x'.repeat(100000)).on('close', done),
  'read stream': (done) => fs.createReadStream('turns.tmp').resume().on('close', done),
  'read a range': (done) => fs.createReadStream('turns.tmp', { end: 9 }).resume().on('close', done),
  'readFile by descriptor': (done) => fs.readFile(fs.openSync('turns.tmp'), done),
  'empty promised writeFile': (done) => fs.promises.writeFile('turns.tmp', '').then(done),
  'mkdir of what exists': (done) => fs.mkdir('.', { recursive: true }, done),
  truncate: (done) => fs.truncate('turns.tmp', done),
  unlink: (done) => fs.unlink('turns.tmp', done),
  'readFile of nothing': (done) => fs.readFile('turns.tmp', done),
  gunzip: (done) => zlib.gunzip(packed, done),
  'gzip stream': (done) => {
    const gzip = zlib.createGzip().resume().on('end', done);
    for (const text of 'abc') gzip.write(text);
    gzip.end();
  },
};
(async () => {
  for (const [name, start] of Object.entries(calls)) {
    let [turns, isDone] = [0, false];
    await new Promise(setImmediate);
    for (start(() => (isDone = true)); !isDone; turns++) {
      await new Promise(process.nextTick);
      for (const began = performance.now(); performance.now() - began < 25; );
      await new Promise(setImmediate);
    }
    console.log(name, turns);
  }
})();
