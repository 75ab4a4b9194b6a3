// map runs as many calls at once as its concurrency allows, keeps their order, and stops when take has enough.
// hosts: node
const { Readable, compose } = require('node:stream');
const { json } = require('node:stream/consumers');
const turns = async (count) => { while (count--) await new Promise(setImmediate); };
const slowly = async (n) => {
  console.log('start', n);
  await turns(n % 2 ? 3 : 1);
  console.log('end', n);
  return n * 10;
};
const numbers = Readable.from([1, 2, 3, 4, 5, 6, 7, 8, 9]).on('error', () => {}).map(slowly, { concurrency: 2 }).filter((n) => n !== 20).take(3);
json(compose(numbers, async function* (all) {
  let mark = '[';
  for await (const n of all) yield mark + n, (mark = ',');
  yield ']';
})).then(console.log);
