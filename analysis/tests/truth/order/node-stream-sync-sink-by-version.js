// Node 18 pauses a pipe for a sink that is done at once; later ones do not. From Node 22 a stream buffers 64 KiB.
// hosts: node
const { Readable, Writable } = require('node:stream');
const source = Readable.from(['ab', 'cd']);
const sink = new Writable({ highWaterMark: 1, write: (chunk, _, done) => done(console.log('write', `${chunk}`)) });
for (const type of ['pause', 'resume', 'end', 'close']) source.on(type, () => console.log('source', type));
for (const type of ['drain', 'finish', 'close']) sink.on(type, () => console.log('sink', type));
source.pipe(sink);
console.log(new Writable().writableHighWaterMark);
