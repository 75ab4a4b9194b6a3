// A main module's error passes through the loader's promises, so a few microtasks run before it is reported.
// hosts: node
let hops = 0;
process.on('uncaughtException', () => console.log('reported after', hops));
(function hop() {
  if (++hops < 20) queueMicrotask(hop);
})();
throw new Error('main');
