// The older URL functions, querystring and path.
// hosts: node
const [url, querystring, path] = ['url', 'querystring', 'path'].map((name) => require(name));
const texts = ['HTTP://a%20b:c@Host.x:81/p/../q r?s=1&s=2#h', '/a?b', '//x/y', 'http://[::1]', 'mailto:a@b.c', 'a\\b?c\\d', 'file:///a', '*'];
for (const text of texts) console.log(JSON.stringify(Object.values(url.parse(text, text.includes('&')))));
for (const to of ['g', '../../../g', '//g', '?y', '#s', '.', '/./g/..', 'g:h']) console.log(url.resolve('http://a/b/c/d?q', to), url.resolve('b/c', to));
console.log(url.format({ protocol: 'https', hostname: '::1', port: 1, pathname: 'a#', query: { a: [1, 2] } }));
console.log(url.pathToFileURL('/a b/%#?').href, url.fileURLToPath('file:///a%20b'), url.urlToHttpOptions(new URL('http://u:p@[::1]:2/a?b')).path);
console.log(querystring.parse('a=1&a=2&b&=c&d=%zz+%41&&e=='), querystring.stringify({ a: [1, 'é '], b: null, c: NaN }, ';', ':'));
for (const text of ['', '/', '//a', './', 'a/../..', '/a/b.c.d/', '.a', '..', 'a.', '/a//b//']) {
  console.log(JSON.stringify([path.normalize(text), path.dirname(text), path.basename(text), Object.values(path.parse(text))]));
}
console.log(path.relative('/a/b/c', '/a/d'), path.resolve('/a', 'b', '/c', '../d/'), path.join('a', '', '../b/'), path.format({ root: '/', name: 'a', ext: '.b' }));
