// A search in Vue. Every key scores all products, and a pause in the typing starts a long summary.
// ?fix=cheap scores a quarter as much; ?fix=yield scores in 10 ms chunks; ?fix=worker scores in a worker.
import { createApp, h, ref, shallowRef, watch } from 'vue';
import { closestWord, makeRecords } from './data.js';

const fix = new URLSearchParams(location.search).get('fix');
const products = makeRecords(2400);
const worker = fix === 'worker' && new Worker('/score-worker.js');

function scoreAll(query) {
  const scored = fix === 'cheap' ? products.slice(0, products.length / 4) : products;
  return scored.map(({ notes }) => closestWord(query, notes));
}

async function scoreInChunks(query) {
  const scores = [];
  let since = performance.now();
  for (const { notes } of products) {
    scores.push(closestWord(query, notes));
    if (scores.length % 16 === 0 && performance.now() - since >= 10) {
      await scheduler.yield();
      since = performance.now();
    }
  }
  return scores;
}

function summarise() {
  return products.slice(0, 900).reduce((sum, { notes }) => sum + closestWord('average', notes), 0);
}

createApp({
  setup() {
    const [query, scores, summary, descending] = [ref(''), shallowRef([]), ref(0), ref(false)];
    let pause;
    if (worker) worker.onmessage = ({ data }) => (scores.value = data);
    watch([query, descending], async ([text]) => {
      clearTimeout(pause);
      pause = setTimeout(() => (summary.value += summarise()), 300);
      if (worker) worker.postMessage(text);
      else scores.value = fix === 'yield' ? await scoreInChunks(text) : scoreAll(text);
    });
    const row = (score, id) => h('li', { key: id }, `${products[id].name}: ${score}`);
    return () => [
      h('input', { id: 'field', value: query.value, onInput: ({ target }) => (query.value = target.value) }),
      h('button', { id: 'action', onClick: () => (descending.value = !descending.value) }, 'Reverse'),
      h('p', `${query.value} ${summary.value} ${descending.value}`),
      h('ul', scores.value.slice(0, 100).map(row)),
    ];
  },
}).mount('#app');
