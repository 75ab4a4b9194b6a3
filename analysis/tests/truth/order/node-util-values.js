// util.inspect's options, util.types and assert's kinds of equality.
// hosts: node
const util = require('util'), assert = require('assert');
const sample = { b: [1, 'two', null], a: new Map([[1, { c: 2n }]]), get g() { return 12345.678901; } };
for (const options of [{ colors: true }, { sorted: true, compact: false }, { getters: true, numericSeparator: true, depth: 0 }]) {
  console.log(JSON.stringify(util.inspect(sample, options)));
}
console.log(new Proxy({ a: 1 }, { ownKeys() { throw new Error('trap'); } }), Object.create(Map.prototype), Object(1n));
console.log((function () { return arguments; })(1), new (class List extends Array {})(2), async function* f() {}, new URLSearchParams('a=b'));
console.log(util.inspect('abcdef', { maxStringLength: 2 }), { [util.inspect.custom]: (depth, options) => options.stylize(`<${depth}>`, 'special') });
const cycle = {};
cycle.self = cycle;
console.log(util.format('%j %s %s %d', cycle, { toString: () => 'own' }, [[1]], '0x10'));
const values = [new Date(), Object.create(Date.prototype), new Proxy({}, {}), new Map().keys(), (function* () {})(), async () => {}, new TypeError(), Buffer.alloc(1)];
for (const value of values) console.log(Object.keys(util.types).filter((name) => util.types[name](value)).sort().join());
const holds = (compare, a, b) => { try { compare(a, b); return true; } catch (error) { return error.code === 'ERR_ASSERTION' ? false : error; } };
const pairs = [[[1], ['1']], [new Set([{}, 1]), new Set([1, {}])], [cycle, { self: cycle }], [Object.create(null), {}], [0, -0], [[, 1], [undefined, 1]],
  [new Error('a'), new Error('b')], [Buffer.from('a'), Uint8Array.of(97)], [new Map([[{}, 1]]), new Map([[{}, 2]])], [{ [Symbol.iterator]: 1 }, {}]];
console.log(pairs.map((pair) => [assert.deepEqual, assert.deepStrictEqual].map((compare) => +holds(compare, ...pair)).join('')).join(' '));
try { assert.strictEqual(1, 2); } catch (error) { console.log(JSON.stringify(error.message), error.operator); }
const options = { v: { type: 'boolean', short: 'v', multiple: true }, out: { type: 'string', short: 'o' }, n: { type: 'string', default: '1' } };
console.log(JSON.stringify(util.parseArgs({ args: ['-vvo', 'a', 'b', '--out=c', '-od', '--', '-v'], options, allowPositionals: true, tokens: true })));
console.log(holds(util.parseArgs, { args: ['--out', '-v'], options }).code);
console.log([Object.assign(new Error('x'), { stack: 'Own: y\n    at here' }), Object.assign(new TypeError('z'), { stack: '', code: 1 })]);
process.on('warning', (warning) => console.log(warning.name, warning.code));
const old = util.deprecate(() => {}, 'old', 'X1');
old(old());
console.log(Object.prototype.toString.call(process), process.type);
