// A stream gives a body that has already come without yielding to the loop.
// hosts: node chromium
// until: 600
sim.route('/text', { latency: 5, body: 'hello' });
(async () => {
  const answer = await fetch('/text');
  await new Promise((loaded) => setTimeout(loaded, 100));
  setTimeout(() => console.log('timer'));
  let microtasks = Promise.resolve();
  for (let hop = 0; hop < 20; hop++) microtasks = microtasks.then();
  microtasks.then(() => console.log('microtasks'));
  for await (const chunk of answer.body) console.log('chunk', chunk.length);
  console.log('done');
})();
