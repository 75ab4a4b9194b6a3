// URL, URLSearchParams, TextEncoder and TextDecoder follow their standards.
// hosts: node
const url = new URL('../b c/./d?x=1&y=é#top', 'HTTPS://me:pw@Bücher.example:443/a/z/');
console.log(url.href, url.origin, url.port === '', url.searchParams.get('y'));
url.searchParams.append('z', 'a b&~');
Object.assign(url, { port: '8080x', pathname: '/?', hash: '', protocol: 'http', username: 'a@b' });
console.log(url.href);
url.search = '?b=2&a=%zz+%C3&b=1&&c';
url.searchParams.sort();
url.searchParams.set('b', '3');
console.log(JSON.stringify([...url.searchParams]), url.search, `${new URLSearchParams({ a: [1, 2] })}`);
console.log(new URL('data:text/plain,hi').origin, new URL('http://0x7f.1/').host, URL.canParse('/a'));
for (const [label, bytes] of [['utf-8', [239, 187, 191, 240, 159, 152, 128, 255, 226, 130]], ['utf-16le', [61, 216, 0, 222]], ['shift_jis', [130, 160, 65]]]) {
  const decoder = new TextDecoder(label);
  const parts = bytes.map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  console.log(decoder.encoding, escape([...parts, decoder.decode()].join('/')));
}
try { new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)); } catch (error) { console.log(error.name); }
console.log(JSON.stringify(new TextEncoder().encodeInto('a😀é', new Uint8Array(6)), ['read', 'written']));
