// Asks real Chromium what a page and a worker have, and writes the lists that the simulator answers probes from.
// Usage: node scripts/chromium-names/take.mjs [CHROMIUM]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const APIS = new URL('../../engine/js/src/apis/', import.meta.url);
const PAGE = '<!doctype html><meta charset=utf-8><body><script src=survey.js></script>';
const WIDTH = 116;

/** Serves survey.js to a headless Chromium. @param {string} binary @returns {Promise<any>} what that sends back */
async function survey(binary) {
  const server = createServer(async (request, response) => {
    const isScript = request.url === '/survey.js';
    if (request.method === 'POST') server.emit('result', await json(request));
    response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? readFileSync(new URL('survey.js', import.meta.url)) : PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'chromium-names-'));
  const browser = spawn(binary, [
    '--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking', `--user-data-dir=${profile}`,
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    // This leaves the page 800 by 600, as in the recordings.
    '--window-size=800,743', `http://127.0.0.1:${server.address().port}/`,
  ], { stdio: 'ignore' });
  try {
    const [result] = await once(server, 'result', { signal: AbortSignal.timeout(60_000) });
    if (result.error) throw new Error(result.error);
    return result;
  } finally {
    browser.kill();
    await once(browser, 'exit');
    server.closeAllConnections();
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Words as a template literal, in lines that fit. @param {string[]} words @param {number} used @param {string} indent */
function literal(words, used, indent) {
  let [text, column] = ['', used + 1];
  for (const word of words.map((each) => each.replaceAll('\\', '\\\\'))) {
    const breaks = text !== '' && column + word.length >= WIDTH;
    text += text === '' ? word : breaks ? `\n${indent}${word}` : ` ${word}`;
    column = (breaks ? indent.length : column + 1) + word.length;
  }
  return `\`${text}\``;
}

/** @param {object} table of lists of words, texts and more such tables @param {string} indent */
function source(table, indent = '') {
  const inner = `${indent}  `;
  const lines = Object.entries(table).filter(([, value]) => value?.length !== 0).map(([name, value]) => {
    const key = `${inner}${/^\w+$/.test(name) ? name : `'${name}'`}: `;
    if (typeof value === 'string') return `${key}'${value}',\n`;
    return `${key}${Array.isArray(value) ? literal(value, key.length, `${inner}  `) : source(value, inner)},\n`;
  });
  const oneLine = `{ ${lines.map((line) => line.trim()).join(' ').slice(0, -1)} }`;
  return oneLine.length < WIDTH - 40 && !oneLine.includes('\n') ? oneLine : `{\n${lines.join('')}${indent}}`;
}

const { version, names, shapes, styles } = await survey(process.argv[2] ?? 'chromium');
const write = (file, about, value) => writeFileSync(new URL(file, APIS), `// ${about}
// Taken from Chromium ${version} by scripts/chromium-names/take.mjs. Do not edit.
${value.split('\n').some((line) => line.length > 120) ? '/* eslint-disable max-len */\n' : ''}'use strict';

module.exports = ${value};
`);
write('names/chromium.js', 'What real Chromium has, by owner. errors/index.js describes the words.', source(names));
write('dom/shapes.js', "The DOM's interfaces. scripts/chromium-names/survey.js describes the fields.", source(shapes));
write('dom/style-names.js', 'The properties of CSS.', literal(styles, 17, '  '));
