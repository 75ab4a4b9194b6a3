// A page that is used while it still loads: it starts up, fetches its data and indexes it, and adds a tracker.
// ?fix=cheap indexes a quarter as much; ?fix=yield indexes in 10 ms chunks.
import { closestWord, makeRecords } from './data.js';

const fix = new URLSearchParams(location.search).get('fix');
const records = makeRecords(9000);
document.getElementById('app').innerHTML =
  '<input id="field"><button id="action">Open</button><p id="echo"></p><p id="status"></p><ul id="rows"></ul>';
const show = (id, text) => (document.getElementById(id).textContent = text);
const score = (count) => records.slice(0, count).reduce((sum, { notes }) => sum + closestWord('velanto', notes), 0);

function buildIndex() {
  return score(fix === 'cheap' ? records.length / 4 : records.length);
}

async function buildInChunks() {
  let total = 0;
  let since = performance.now();
  for (const { id, notes } of records) {
    total += closestWord('velanto', notes);
    if (id % 16 === 0 && performance.now() - since >= 10) {
      await scheduler.yield();
      since = performance.now();
    }
  }
  return total;
}

async function loadData() {
  const rows = await (await fetch('/feed?wait=450')).json();
  show('status', fix === 'yield' ? await buildInChunks() : buildIndex());
  const item = ({ name }) => Object.assign(document.createElement('li'), { textContent: name });
  document.getElementById('rows').replaceChildren(...rows.slice(0, 400).map(item));
  setTimeout(function track() { show('status', score(1500)); }, 400);
  requestIdleCallback(function prefetch() { score(300); });
}

document.getElementById('field').addEventListener('input', (event) => show('echo', event.target.value));
document.getElementById('action').addEventListener('click', function onOpen() { show('echo', score(500)); });
loadData();
