// A message listener's throw ends the port's visit, and what it abandoned is drained as the check phase begins.
// hosts: node
process.on('uncaughtException', () => console.log('threw'));
const { port1, port2 } = new MessageChannel();
port1.on('message', (number) => {
  console.log('message', number);
  if (number === 2) return port1.close();
  queueMicrotask(() => console.log('microtask'));
  throw new Error('listener');
});
port2.postMessage(1);
port2.postMessage(2);
setImmediate(() => console.log('immediate'));
