// A decoder holds back the bytes of a character until it is whole, and gives up on them at the end.
// hosts: node
const { StringDecoder } = require('node:string_decoder');
const cases = { utf8: ['e282ac41f09f9880', 'e241c0f09f', 'edb08080'], utf16le: ['3dd84ddc41', '3dd83dd84ddc'], base64: ['0102030405'] };
for (const [encoding, texts] of Object.entries(cases)) {
  for (const [hex, size] of texts.flatMap((text) => [[text, 2], [text, 6]])) {
    const decoder = new StringDecoder(encoding);
    const pieces = hex.match(new RegExp(`.{1,${size}}`, 'g')).map((piece) => decoder.write(Buffer.from(piece, 'hex')));
    console.log(encoding, escape([...pieces, decoder.end()].join('/')));
  }
}
