// Data, ends and errors cross between Node's streams and the web's.
// hosts: node
const { Readable, Writable, Duplex, PassThrough } = require('node:stream');
const { pipeline, finished } = require('node:stream/promises');
const sink = () => new Writable({ highWaterMark: 1, write: (chunk, _, done) => setImmediate(done, console.log('write', `${chunk}`)) });
(async () => {
  await Readable.toWeb(Readable.from(['a', 'b'])).pipeTo(Writable.toWeb(sink().on('finish', () => console.log('finish'))));
  const upper = new TransformStream({ transform: (chunk, out) => out.enqueue(`${chunk}`.toUpperCase()) });
  await pipeline(['c', 'd'], Duplex.fromWeb(upper), sink());
  const web = new WritableStream({ write: (chunk) => console.log('web', `${chunk}`), close: () => console.log('web closed') });
  await pipeline(Readable.fromWeb(new Blob(['e']).stream()), Writable.fromWeb(web));
  const failing = new ReadableStream({ pull: (source) => source.error(new Error('broken')) });
  await finished(Readable.fromWeb(failing).resume()).catch((error) => console.log(error.message));
  const source = new PassThrough().on('error', (error) => console.log('source', error.message));
  await Readable.toWeb(source).cancel(new Error('enough'));
})();
