// Reactions, a delayed one among them.
import { autorun, observable, reaction, runInAction, when } from 'mobx';
const cart = observable({ items: [], get total() { return this.items.reduce((sum, n) => sum + n, 0); } });
autorun(() => console.log('total', cart.total));
reaction(() => cart.items.length, (count) => console.log('count', count), { delay: 60 });
for (const ms of [10, 30]) setTimeout(() => runInAction(() => cart.items.push(ms, 1)), ms);
await when(() => cart.total > 40);
console.log('enough');
