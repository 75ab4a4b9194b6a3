// Bodies, headers and blobs give the host's values.
// hosts: node chromium
// until: 900
sim.route('/text', { latency: 5, body: 'héllo' });
const url = 'http://localhost/a';
const hi = () => new ReadableStream({ start(feed) { feed.enqueue(new Uint8Array([104, 105])); feed.close(); } });
const checks = [
  () => [...new Headers([['B', ' 1 '], ['a', '2'], ['b', '3']])],
  () => new Headers({ 'a b': 1 }),
  () => ['a', new URLSearchParams('a=1'), new Blob([], { type: 'A/b' }), new Uint8Array(1)].map((body) => new Response(body).headers.get('content-type')),
  () => new Response('a', { status: 204 }),
  () => new Response('', { status: 99 }),
  async () => { const answer = Response.json({ a: 1 }, { status: 404 }); return [answer.ok, await answer.json(), answer.bodyUsed, answer.body.locked]; },
  async () => { const answer = new Response('a'); await answer.text(); return answer.text(); },
  async () => { const answer = new Response(hi()), copy = answer.clone(); return [await answer.text(), (await copy.blob()).size]; },
  () => { const answer = new Response('a'); answer.body.getReader(); return answer.text(); },
  async () => { const first = new Request(url, { method: 'post', body: 'a' }), second = new Request(first); return [second.method, first.bodyUsed, await second.text()]; },
  () => new Request(url, { body: 'a' }),
  () => new Request(url, { method: 'POST', body: hi() }),
  async () => [...await new Response(new URLSearchParams('a=1&a=2')).formData()],
  async () => { const blob = new Blob(['aé', new Blob(['bc'])]); return [blob.size, await blob.slice(1, -1).text(), await structuredClone(blob).text()]; },
  () => structuredClone(hi()),
  async () => { const stream = hi(); return [await new Response(structuredClone(stream, { transfer: [stream] })).text(), stream.locked]; },
  async () => { const answer = await fetch('/text'), parts = []; for await (const part of answer.body.pipeThrough(new TextDecoderStream())) parts.push(part); return [parts, answer.bodyUsed]; },
  async () => { const answer = await fetch('/text'); return [(await answer.body.getReader({ mode: 'byob' }).read(new Uint8Array(4))).value.length, answer.type]; },
  async () => (await fetch('/text')).headers.set('a', 'b'),
  async () => { const stop = new AbortController(), answer = await fetch('/text', { signal: stop.signal }); stop.abort(); return answer.text(); },
  async () => { const answer = await fetch('/text'); return Promise.all([answer.clone().text(), answer.text()]); },
  () => new Response(new Blob(['abc'.repeat(50000)]).stream().pipeThrough(new CompressionStream('gzip')).pipeThrough(new DecompressionStream('gzip'))).text().then((text) => text.length),
  () => new Response(hi().pipeThrough(new DecompressionStream('deflate'))).text().catch(() => 'not deflated'),
];
(async () => {
  for (const check of checks) {
    try { console.log(JSON.stringify(await check())); } catch (error) { console.log(error.name); }
  }
})();
