// Runs in an empty project that has both packages installed; cli/tests/cli/npm.rs makes it.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { LoopsimError, explore, run, sweep } from 'loopsim';

const PACKAGE = `node_modules/@loopsim/${process.platform}-${process.arch}`;
const LAUNCHER = 'node_modules/loopsim/bin/loopsim.js';
const launch = (words, env) => spawnSync(process.execPath, [LAUNCHER, ...words], { encoding: 'utf8', env: { ...process.env, ...env } });

test('run gives the document of --json, and writes files only when asked', async () => {
  const before = fs.readdirSync('.');
  const result = await run('server-load', { params: { rate: 50, 'host.pool_size': 2 }, seed: 7, until: '2s', ideal: true });
  const words = 'run server-load -p rate=50 -p host.pool_size=2 --seed 7 --until 2s --ideal --json --no-files';
  assert.deepEqual(result, JSON.parse(launch(words.split(' ')).stdout));
  assert.deepEqual(fs.readdirSync('.'), before);
  await run('timer-clamp', { out: { href: pathToFileURL('kept').href } });
  assert.ok(fs.existsSync('kept/report.html'));
  assert.equal(createRequire(import.meta.url)('loopsim').run, run);
});

test('a broken budget, a throw and bad input reject with the reason', async () => {
  const options = { until: '1s', budget: ['request.latency.p99 < 5000', 'request.latency.p99 < 1'] };
  const error = await run('server-load', options).catch((error) => error);
  assert.ok(error instanceof LoopsimError && error.status === 1);
  assert.match(error.message, /the budget `request.latency.p99 < 1` is broken/);
  assert.deepEqual(await run('server-load', { ...options, reject: false }), error.result);

  fs.writeFileSync('-a b.js', 'console.log(sim.param("word", "")); throw new Error("boom");');
  const thrown = await run('-a b.js', { host: 'node', params: { word: '--é "$x"' } }).catch((error) => error);
  assert.match(thrown.message, /a b\.js:1: .*boom/);
  assert.deepEqual(thrown.result.lines, ['--é "$x"']);
  await assert.rejects(run('timer-drfit', { reject: false }), { status: 2, message: /did you mean `timer-drift`/ });
  await assert.rejects(run('timer-drift', { budgets: 'loop.lag.p99 < 1' }), /no option `budgets`/);
  await assert.rejects(run('timer-drift', { params: new Map([['load', 50]]) }), /`params` takes a plain object/);
});

test('explore tells a race from a fixed order, and run replays an outcome', async () => {
  assert.equal((await explore('promise-order', { seeds: 5 })).outcomes.length, 1);
  const { complete, outcomes } = await explore('timeout-vs-immediate', { seeds: 5 });
  assert.ok(complete && outcomes.length === 2);
  for (const { replay, lines } of outcomes) assert.deepEqual((await run('timeout-vs-immediate', { replay })).lines, lines);
});

test('sweep holds a budget at every point', async () => {
  const options = { vary: { rate: [50, 400], cpu: '1..2' }, reps: 2, until: 2000, budget: 'request.latency.p99 < 200', reject: false };
  const { runs, over_budget, problems } = await sweep('server-load', options);
  assert.deepEqual([runs, over_budget], [8, 4]);
  assert.ok(problems.every(({ point }) => point.includes('rate=400')));
});

test('a signal and a limit end a runaway', async () => {
  fs.writeFileSync('spin.js', 'for (;;) {}');
  const spin = pathToFileURL(path.resolve('spin.js'));
  await assert.rejects(run(spin, { signal: AbortSignal.timeout(100), limits: { operations: 1e15, callbackSeconds: 9999 } }), { name: 'TimeoutError' });
  await assert.rejects(run(spin, { limits: { operations: 50_000 } }), /more than 50000 script operations/);
});

test('the types describe the real documents, field for field', async () => {
  const documents = [
    ['RunResult', await run('timer-drift')],
    ['RunResult', await run('captured-shop', { until: '2s', out: 'kept' })],
    ['RunResult', await run('traced-dashboard', { out: 'kept' })],
    ['RunResult', await run('spin.js', { limits: { operations: 50_000 }, reject: false })],
    ['Exploration', await explore('timeout-vs-immediate', { seeds: 5 })],
    ['SweepResult', await sweep('server-load', { vary: { rate: [50, 400] }, reps: 2, until: 1000, budget: 'request.latency.p99 < 200', reject: false })],
  ];
  const lines = documents.map(([type, document], n) => `export const d${n}: import('loopsim').${type} = ${JSON.stringify(document, null, 1)};`);
  fs.writeFileSync('documents.cts', lines.join('\n'));
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', '--lib', 'es2022'];
  const { status, stdout } = spawnSync(process.execPath, [process.env.TSC, ...flags, 'documents.cts', 'usage.mts'], { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});

test('the launcher ends as the binary does, and takes the binary with it', async () => {
  assert.deepEqual(['--version', 'nothing'].map((word) => launch([word]).status), [0, 2]);
  for (const [signal, end] of [['SIGTERM', [null, 'SIGTERM']], ['SIGINT', [130, null]]]) {
    const server = spawn(process.execPath, [LAUNCHER, 'serve', '--port', '0', '--no-open']);
    await once(server.stdout, 'data');
    server.kill(signal);
    // The pipes close only when the binary has gone too.
    assert.deepEqual(await once(server, 'close'), end);
  }
});

test('a missing or wrong platform package gets its cure, and the variable gets round it', async (t) => {
  const refusal = (env) => {
    const { status, stderr } = launch(['--version'], env);
    assert.equal(status, 2);
    return stderr;
  };
  const manifest = fs.readFileSync(`${PACKAGE}/package.json`, 'utf8');
  fs.writeFileSync(`${PACKAGE}/package.json`, JSON.stringify({ ...JSON.parse(manifest), version: '0.0.1' }));
  assert.match(refusal(), /is 0\.0\.1\. Run `npm install @loopsim\//);
  fs.writeFileSync(`${PACKAGE}/package.json`, manifest);

  fs.renameSync(PACKAGE, 'node_modules/@loopsim/win32-x64');
  assert.match(refusal(), /@loopsim\/win32-x64 is installed, but .* Delete node_modules/);
  fs.renameSync('node_modules/@loopsim/win32-x64', 'elsewhere');
  t.after(() => fs.renameSync('elsewhere', PACKAGE));
  assert.match(refusal(), /is not installed.*--include=optional.*LOOPSIM_BINARY/);

  assert.match(launch(['--version'], { LOOPSIM_BINARY: 'elsewhere/bin/loopsim' }).stdout, /^loopsim \d/);
  assert.match(refusal({ LOOPSIM_BINARY: 'nowhere' }), /LOOPSIM_BINARY names nowhere, which does not exist/);
  assert.match(refusal({ LOOPSIM_BINARY: 'elsewhere/package.json' }), /Cannot start .*: EACCES\. Correct LOOPSIM_BINARY/);
});
