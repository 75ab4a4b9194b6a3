// When the body of a for await throws, the loop waits for its iterator to close before the error goes on.
// hosts: node
const { Readable, Writable, pipeline } = require('node:stream');
async function* items(name) {
  try {
    yield* [1, 2];
  } finally {
    await new Promise(setImmediate);
    console.log(name, 'closed');
  }
}
const stubborn = { [Symbol.asyncIterator]: () => ({ next: async () => ({}), return: () => Promise.reject(new Error('closing')) }) };
(async () => {
  try {
    outer: for await (const a of items('outer')) for await (const b of items('inner')) {
      if (a === 1) continue outer
      else throw new Error(`at ${a} ${b}`)
    }
  } catch (error) {
    console.log('caught', error.message);
  }
  await (async () => { for await (const _ of stubborn) throw undefined; })().catch((error) => console.log('caught', error));
  const stream = Readable.from('ab');
  await stream.reduce(() => Promise.reject(new Error('reducer')), '').catch(() => console.log('destroyed', stream.destroyed));
  pipeline(items('source'), new Writable({ objectMode: true, write: (_, __, done) => done(new Error('full')) }), (error) => console.log(error.message));
})();
