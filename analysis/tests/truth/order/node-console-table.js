// The columns and cells of `console.table`.
// hosts: node
console.table(new Map([['a', { x: 1 }]]));
console.table(new Set(['a']));
console.table([1, { b: [1, 2, 3, 4, 5], 2: { x: 1, y: 2, z: 3 } }, { Values: '日本 ✅' }]);
console.table({ row: { a: 1, b: 2 }, plain: 3 }, ['b', 'c']);
