// What a worker throws keeps its name and fields, though a cloned error does not. Hidden state is not cloned.
// hosts: node
const { Worker } = require('worker_threads');
const { once } = require('events');

(async () => {
  for (const source of [
    'throw new (class extends TypeError { name = "Own"; code = 3; act() {} })("a", { cause: 1 })',
    'require("fs").readFileSync("/tmp")',
    'throw Object.assign(new AggregateError([1], "b"), { call() {}, detail: { n: 1 } })',
    'throw { plain: true }',
  ]) {
    const [error] = await once(new Worker(source, { eval: true }), 'error');
    console.log(error.name, error.message, error.constructor.name, error.cause, error.errors, JSON.stringify(error));
  }
  console.log(structuredClone(Object.assign(new Error('c'), { code: 1 })).code);
  for (const value of [new WeakRef({}), new Map().keys(), (function* () {})(), new AbortController()]) {
    try {
      console.log(structuredClone(value));
    } catch (error) {
      console.log(error.name);
    }
  }
  console.log(new AbortController(), `${AbortSignal.abort()}`);
})();
