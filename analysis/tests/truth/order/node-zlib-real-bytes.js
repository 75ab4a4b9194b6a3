// zlib gives real bytes in chunks of 16 KiB, lets a flush through, and fails on garbage.
// hosts: node
const zlib = require('node:zlib');
const { pipeline, Readable } = require('node:stream');
const text = 'x'.repeat(40000);
const show = (name, act) => {
  try {
    console.log(name, `${act()}`);
  } catch (error) {
    console.log(name, error.code, error.message);
  }
};
const packed = Buffer.from('1f8b0808000000000003610' + '0cb48cdc9c9070086a6103605000000', 'hex');
show('named', () => zlib.gunzipSync(packed));
show('members', () => zlib.unzipSync(Buffer.concat([packed, packed, Buffer.alloc(3)])));
show('small', () => zlib.gzipSync(text).length < 100);
show('bytes', () => zlib.gzipSync('abc').toString('hex'));
show('zlib', () => zlib.unzipSync(zlib.deflateSync(text)) == text);
show('raw', () => zlib.inflateRawSync(zlib.deflateRawSync(text, { level: 1 })) == text);
show('garbage', () => zlib.gunzipSync('garbage'));
show('cut short', () => zlib.gunzipSync(packed.subarray(0, -3)));
show('tolerated', () => zlib.gunzipSync(packed.subarray(0, -3), { finishFlush: zlib.constants.Z_SYNC_FLUSH }));
show('wrong sum', () => zlib.gunzipSync(Buffer.from(packed).fill(1, 20, 21)));
show('too large', () => zlib.gunzipSync(packed, { maxOutputLength: 2 }));

zlib.inflate('garbage', (error) => {
  console.log('callback', error.code);
  const bytes = [...zlib.gzipSync('in pieces')].map((byte) => Buffer.of(byte));
  pipeline(Readable.from(bytes), zlib.createGunzip(), async (all) => (await all.toArray()).join(''), (_, whole) => {
    console.log(whole);
    const [gzip, gunzip] = [zlib.createGzip(), zlib.createGunzip()];
    gzip.pipe(gunzip).on('data', (chunk) => console.log('data', chunk.length)).on('end', () => console.log('end'));
    gzip.write('early');
    gzip.flush();
    gunzip.once('data', () => gzip.end(text));
  });
});
