//! What programs of streams are made of. Statements share two sources, two transforms and two sinks, each of which
//! takes its mode, its high-water mark and its pace from the number of the statement that first uses it.

use crate::form::{Form, form};

pub const HEAD: &str = "\
const { Readable, Writable, Transform, pipeline, finished, compose } = require('stream');
const log = console.log, made = new Map(), told = (name) => (error) => log(name, error?.code ?? error?.message ?? '');
process.on('uncaughtException', told('threw')).on('unhandledRejection', told('rejected'));
require('events').defaultMaxListeners = 0;
const after = (n, f) => [(f) => f(), process.nextTick, (f) => f(), queueMicrotask, setImmediate][n % 5](f);
const shared = (kind, make) => (n) => {
  const name = kind + (n % 2);
  if (made.has(name)) return made.get(name);
  const options = { objectMode: n % 3 === 0, highWaterMark: [1, 16, 3, 0][(n >> 1) % 4] };
  if (n % 7 === 0) options.construct = (done) => after(n, done);
  if (n % 4 === 3) options.destroy = (error, done) => after(n, () => done(error));
  const stream = make(name, options, n);
  for (const type of ['end', 'finish', 'close', 'error', 'drain', 'pause', 'resume']) stream.on(type, told(`${name} ${type}`));
  return made.set(name, stream).get(name);
};
const source = shared('source', (name, options, n) => {
  let left = 4;
  if (n % 5 === 0) return Readable.from((async function* () { while (left--) yield `${left}x`; })());
  return new Readable({ ...options, read() { log(name, 'read'); after(n + left, () => this.push(left-- > 0 ? `${left}x` : null)); } });
});
const middle = shared('middle', (name, options, n) => new Transform({ ...options,
  transform(chunk, _, done) { log(name, `${chunk}`); after(n++, () => done(null, chunk)); },
  flush(done) { after(n, done); } }));
const sink = shared('sink', (name, options, n) => new Writable({ ...options,
  write(chunk, _, done) { log(name, `${chunk}`); after(n++, done); },
  writev: n % 3 === 1 ? (chunks, done) => { log(name, chunks.length); after(n++, done); } : undefined,
  final: n % 3 === 2 ? (done) => { log(name, 'final'); after(n, done); } : undefined }));
const from = (n) => (n % 3 ? source : middle)(n), to = (n) => (n % 3 ? sink : middle)(n);
const any = (n) => (n % 4 < 2 ? from : to)(n);
";

pub const FORMS: &[Form] = &[
    form(6, "process.nextTick(() => {BODY});"),
    form(4, "queueMicrotask(() => {BODY});"),
    form(4, "setImmediate(() => {BODY});"),
    form(6, "log(to(@).write('w@', () => {BODY}));"),
    form(3, "log(to(@).write('w@'));"),
    form(3, "to(@).end(() => {BODY});"),
    form(1, "to(@).end('e@');"),
    form(1, "to(@).cork(); process.nextTick(() => to(@).uncork());"),
    form(2, "to(@).once('drain', () => {BODY});"),
    form(3, "source(@).pipe(to(#));"),
    form(2, "middle(@).pipe(sink(#));"),
    form(1, "from(@).unpipe();"),
    form(3, "from(@).on('data', (chunk) => log('data', `${chunk}`)).once('data', () => {BODY});"),
    form(3, "from(@).once('readable', () => { log(`${from(@).read()}`);BODY});"),
    form(2, "log(`${from(@).read(@ % 4)}`);"),
    form(2, "from(@).pause();"),
    form(2, "from(@).resume();"),
    form(1, "from(@).unshift('u@');"),
    form(2, "(async () => { for await (const chunk of from(@)) log('item', `${chunk}`);BODY})();"),
    form(1, "(async () => { for await (const chunk of from(@)) break;BODY})();"),
    form(
        1,
        "from(@).map(async (chunk) => `${chunk}`, { concurrency: 2 }).take(3).toArray().then(() => {BODY});",
    ),
    form(3, "pipeline(source(@), middle(#), sink(@), (error) => { told('piped')(error);BODY});"),
    form(
        2,
        "pipeline(source(@), async function* (all) { yield* all; }, sink(#), (error) => { told('piped')(error);BODY});",
    ),
    form(1, "compose(middle(@), sink(#)).on('error', told('composed')).end('c@', () => {BODY});"),
    form(2, "finished(any(@), (error) => { told('finished')(error);BODY});"),
    form(1, "any(@).destroy();"),
    form(1, "any(@).destroy(new Error('@'));"),
    form(2, "any(@).once('close', () => {BODY});"),
];
