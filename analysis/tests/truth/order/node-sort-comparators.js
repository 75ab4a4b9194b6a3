const items = (count) => Array.from({ length: count }, (_, at) => ({ key: (at * 7919) % 5, at }));
const digest = (list) => list.reduce((sum, { at }) => (sum * 31 + at) % 1000003, 0);
const comparators = [
  (a, b) => (a.key > b.key ? 1 : -1),
  (a, b) => (a.key < b.key ? -1 : 1),
  (a, b) => (a.key < b.key ? 1 : -1),
  (a, b) => a.key > b.key,
  (a, b) => a.key - b.key,
  () => -1,
];
for (const count of [3, 20, 200]) console.log(comparators.map((compare) => digest(items(count).sort(compare))).join());
console.log([3, , undefined, 1, 2].sort((a, b) => a - b), [3, , 1].toSorted((a, b) => b - a), [10, 9].sort());
console.log(Array.prototype.sort.call({ 0: 2, 1: 1, length: 2 }, (a, b) => a - b), Object.keys(Array.prototype));
