// One failing stage destroys the others. Up to Node 20 the callback comes before they have closed.
// hosts: node
const { Readable, Transform, Writable, pipeline } = require('node:stream');
const stages = {
  source: Readable.from((function* () { try { for (;;) yield 'a'; } finally { console.log('generator left'); } })()),
  middle: new Transform({ highWaterMark: 1, transform: (chunk, _, done) => process.nextTick(done, null, chunk) }),
  sink: new Writable({ write: (chunk, _, done) => done(new Error('full')) }),
};
for (const [name, stage] of Object.entries(stages)) {
  for (const type of ['error', 'close']) stage.on(type, () => console.log(name, type));
}
pipeline(...Object.values(stages), (error) => console.log('done', error.message));
