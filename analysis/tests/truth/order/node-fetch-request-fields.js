// A conditional `fetch` says `no-cache`, which makes a server such as Express answer in full.
// hosts: node
const server = require('http').createServer(({ headers }, response) => {
  const { host, ...rest } = headers;
  response.end(`${host.split(':')[0]} ${Object.entries(rest).sort().join('; ')}`);
});
server.listen(0, '127.0.0.1', async () => {
  for (const options of [
    { headers: { 'if-none-match': '"a"' } }, { headers: { 'if-none-match': '"a"', 'cache-control': 'max-age=0' } },
    { cache: 'no-store' }, { cache: 'no-cache' }, { headers: { range: 'bytes=0-1', host: 'other' } },
    { method: 'POST', mode: 'no-cors' },
  ]) console.log(await (await fetch(`http://127.0.0.1:${server.address().port}`, options)).text());
  server.close();
  server.closeAllConnections();
});
