// Resolvers side by side, one of which fails.
import { buildSchema, graphql } from 'graphql';
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const schema = buildSchema('type Query { slow: Int, fast(n: Int = 2): Int, broken: Int }');
const say = (name) => (value) => { console.log(name); return value; };
const rootValue = { slow: () => sleep(60, 1).then(say('slow')), fast: ({ n }) => sleep(10, n).then(say('fast')), broken: async () => { throw new Error('no'); } };
console.log(JSON.stringify(await graphql({ schema, rootValue, source: '{ slow fast broken }' })));
console.log((await graphql({ schema, source: '{ slo }' })).errors[0].message);
