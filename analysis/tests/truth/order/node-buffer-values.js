// Buffer's encodings, searches, numbers and errors.
// hosts: node
const { transcode, isUtf8 } = require('buffer');
const attempt = (action) => { try { return action(); } catch (error) { return error.code; } };
const text = Buffer.from('aé€😀\ud800');
for (const name of ['hex', 'base64', 'base64url', 'latin1', 'ascii', 'utf16le', 'utf8']) {
  console.log(name, escape(text.toString(name)), Buffer.from('QU-_ é€=41', name), Buffer.byteLength('é€41==', name));
}
console.log(Buffer.from([0xf0, 0x9f, 0x41, 0xff]).toString(), Buffer.from('\ud800', 'ucs2').toString('ucs2').charCodeAt(0));
const hay = Buffer.from('abcabc');
console.log(hay.indexOf('ca'), hay.lastIndexOf('ab'), hay.indexOf('b', -2), hay.lastIndexOf('a', -9), hay.indexOf('', 9));
console.log(hay.indexOf(99.5), hay.includes(Buffer.from('cb')), hay.lastIndexOf('bc', 3), hay.indexOf('6263', 'hex'));
const room = Buffer.alloc(8, 'xyz');
console.log(room, room.write('€€€'), room.fill('ab', 1, 4), room.copy(room, 2, 0, 4), room, room.swap32());
console.log(room.writeIntBE(-2, 1, 6), room.readUIntLE(1, 6), room.readBigInt64BE(), room.writeFloatLE(1.5), room.readInt16BE(2));
console.log(Buffer.concat([hay, room], 9), hay.map((byte) => byte + 1), hay.slice(-2).buffer === hay.buffer, JSON.stringify(hay));
console.log(attempt(() => room.readUInt32BE(5)), attempt(() => room.writeUInt8(256)), attempt(() => Buffer.from(1)));
console.log(attempt(() => Buffer.alloc(2, 'zz', 'hex')), attempt(() => hay.toString('nope')), attempt(() => Buffer.concat([1])));
console.log(transcode(Buffer.from('é€'), 'utf8', 'latin1'), isUtf8(Buffer.from([0xc0, 0x80])), [hay].sort(Buffer.compare));
