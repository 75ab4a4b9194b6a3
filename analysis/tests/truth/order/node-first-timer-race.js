// The first setTimeout is slow, so the next may start a millisecond later, and its shorter delay then only ties.
// hosts: node
// race: yes
setTimeout(() => console.log('ten'), 10);
setTimeout(() => console.log('nine'), 9);
