// The main module is followed by a drain even when it throws.
// hosts: node
process.on('uncaughtException', () => console.log('threw'));
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
throw new Error('main');
