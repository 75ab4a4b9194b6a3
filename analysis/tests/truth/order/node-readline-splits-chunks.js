// All lines of a chunk come at once; a line ending or a character may be split between chunks.
// hosts: node
const { PassThrough } = require('node:stream');
const readline = require('node:readline/promises');
const [input, output] = [new PassThrough(), new PassThrough({ encoding: 'utf8' })];
const reader = readline.createInterface({ input, output, crlfDelay: Infinity });
for (const type of ['line', 'pause', 'close']) reader.on(type, (line) => console.log(type, JSON.stringify(line)));
reader.question('name? ').then((answer) => console.log('answer', answer, output.read()));
const euro = Buffer.from('€');
const chunks = ['Ada\nsecond\r', '\n\nthird\rfourth\u2028', euro.subarray(0, 1), euro.subarray(1)];
(function feed() {
  if (chunks.length === 0) return input.end();
  input.write(chunks.shift());
  setImmediate(feed);
})();
