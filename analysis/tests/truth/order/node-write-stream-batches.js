// A write stream opens its file in a trip, writes all that waited in one more, and closes in a third.
// hosts: node
const fs = require('node:fs');
const stream = fs.createWriteStream('batches.tmp', { highWaterMark: 4 });
for (const type of ['open', 'ready', 'drain', 'finish']) stream.on(type, () => console.log(type, stream.bytesWritten));
for (const text of ['ab', 'cd', 'ef']) console.log(stream.write(text, () => console.log('written', text)), stream.pending);
stream.once('drain', () => stream.end('gh'));
stream.on('close', () => {
  const reader = fs.createReadStream('batches.tmp', { start: 1, highWaterMark: 3, encoding: 'utf8' });
  reader.on('data', console.log).on('close', () => {
    fs.unlinkSync('batches.tmp');
    fs.createReadStream('batches.tmp').on('error', (error) => console.log(error.code)).on('close', () => console.log('closed'));
  });
});
