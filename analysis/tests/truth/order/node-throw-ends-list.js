// A throwing timer forfeits the drain before the next timer of its list, but not before another list or poll.
// hosts: node
process.on('uncaughtException', (error) => console.log('threw', error.message));
const failing = (name) => () => {
  queueMicrotask(() => console.log('microtask', name));
  throw new Error(name);
};
const { port1, port2 } = new MessageChannel();
port1.once('message', () => console.log('message'));
setTimeout(failing('a'), 1);
setTimeout(failing('b'), 1);
setTimeout(failing('c'), 20);
port2.postMessage(0);
sim.work(25);
