// Random programs of web streams: each step comes in the microtask in which it does on that host.
// hosts: node chromium
// until: 600
let seed;
const rnd = (n) => ((seed = (seed * 1103515245 + 12345) % 2147483648), (seed >> 8) % n);
const pick = (...xs) => xs[rnd(xs.length)];
const wait = async (n) => {
  while (n--) await 0;
};
function program(log, kind) {
  const act = (name, f, failOdds = 12) => {
    const mode = rnd(4),
      n = rnd(4),
      fails = rnd(failOdds) === 0,
      at = rnd(3);
    let calls = 0;
    const body = (...a) => {
      log(name);
      if (fails && calls++ >= at) throw name;
      return f?.(...a);
    };
    return mode < 2 ? body : mode === 2 ? async (...a) => body(...a) : (...a) => wait(n).then(() => body(...a));
  };
  const watch = (name, p) =>
    p.then(
      (v) => log(name + (v?.done ? '.end' : v?.value?.length ? '#' + v.value.length : v?.value ? '=' + v.value : '')),
      (e) => log(name + '!' + (typeof e === 'string' ? e : 'E')),
    );
  const source = (bytes) => {
    let n = 0;
    const max = rnd(5),
      pre = rnd(3),
      ac = rnd(3);
    const c1 = () => (bytes ? new Uint8Array(1 + (n % 3)) : n);
    return new ReadableStream(
      {
        type: bytes ? 'bytes' : undefined,
        autoAllocateChunkSize: bytes && !ac ? 4 : undefined,
        start(c) {
          for (let i = 0; i < pre; i++) {
            n++;
            c.enqueue(c1());
          }
        },
        pull: act('p', (c) => {
          if (++n > max) {
            c.close();
            c.byobRequest?.respond(0);
          } else if (bytes && n % 2 && c.byobRequest) c.byobRequest.respond(1);
          else c.enqueue(c1());
        }),
        cancel: act('c'),
      },
      { highWaterMark: rnd(3) },
    );
  };
  const sink = () =>
    new WritableStream({ write: act('w'), close: act('cl'), abort: act('ab') }, { highWaterMark: 1 + rnd(3) });
  const trans = () =>
    new TransformStream(
      { transform: act('t', (x, c) => c.enqueue(x)), flush: act('f') },
      { highWaterMark: 1 + rnd(2) },
      { highWaterMark: rnd(2) },
    );
  const later = (f) => wait(rnd(12)).then(f);
  const reads = (s, tag, byob) => {
    const r = s.getReader(byob ? { mode: 'byob' } : undefined);
    watch(tag + 'closed', r.closed);
    for (let i = 0; i < 4; i++) later(() => watch(tag + i, r.read(byob ? new Uint8Array(2) : undefined)));
    const e = rnd(6);
    if (e === 0) later(() => watch('cancel', r.cancel('x')));
    if (e === 1) later(() => r.releaseLock());
  };
  const writes = (s) => {
    const w = s.getWriter();
    let shut;
    watch('wclosed', w.closed);
    for (let i = 1; i < 4; i++)
      later(() => {
        if (shut) return;
        watch('W' + i, w.write(i));
        watch('ready', w.ready);
      });
    const e = rnd(4);
    if (e === 0) later(() => watch('abort', w.abort('x')));
    else if (e < 3) later(() => ((shut = true), watch('close', w.close())));
  };
  const loop = async (s) => {
    const stop = rnd(5);
    let n = 0;
    for await (const x of s) {
      log('i');
      if (++n === stop) break;
    }
  };
  ({
    read: () => reads(source(), 'r'),
    bytes: () => reads(source(true), 'r', rnd(2)),
    write: () => writes(sink()),
    iter: () => watch('loop', loop(source())),
    trans() {
      const t = trans();
      writes(t.writable);
      reads(t.readable, 'r');
    },
    tee() {
      const [a, b] = source().tee();
      reads(a, 'a');
      reads(b, 'b');
    },
    btee() {
      const [a, b] = source(true).tee();
      reads(a, 'a', rnd(2));
      reads(b, 'b', rnd(2));
    },
    pipe() {
      const ac = new AbortController();
      watch('pipe', source().pipeTo(sink(), { signal: ac.signal, preventClose: !rnd(5) }));
      if (!rnd(4)) later(() => ac.abort('s'));
    },
    through: () => watch('pipe', source().pipeThrough(trans()).pipeTo(sink())),
    thriter: () => watch('loop', loop(source().pipeThrough(trans()))),
  })[kind]();
}
globalThis.process?.on('unhandledRejection', () => {});
globalThis.process?.on('uncaughtException', () => {});
globalThis.addEventListener?.('unhandledrejection', (e) => e.preventDefault());
const next = globalThis.setImmediate ?? ((f) => scheduler.postTask(f));
(async () => {
  for (const kind of 'read bytes write iter trans tee btee pipe through thriter'.split(' '))
    for (let s = 1; s <= 3; s++)
      await new Promise((done) =>
        next(() => {
          seed = s * 7919 + 5;
          let n = 0;
          const out = [];
          const tick = () => {
            if (++n < 90) Promise.resolve().then(tick);
            else n = 'T';
          };
          Promise.resolve().then(tick);
          program((x) => out.push(x + '@' + n), kind);
          next(() => {
            console.log(kind, s, out.join(' '));
            done();
          });
        }),
      );
})();
