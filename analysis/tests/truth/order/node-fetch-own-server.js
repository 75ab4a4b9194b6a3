// fetch reaches a server of the same process, follows its redirects, and fails as Node's own client does.
// hosts: node
const http = require('http');
const server = http.createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  if (request.url === '/moved') response.writeHead(303, { location: '/echo' }).end();
  else if (request.url === '/cut') response.write('a', () => setTimeout(() => response.destroy(), 50));
  else if (request.url === '/dropped') response.destroy();
  else if (request.url === '/echo') response.setHeader('x-method', request.method).end(`${request.headers['content-type']} ${body}`);
});
server.listen(0, '127.0.0.1', async () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  async function ask(path, options) {
    try {
      const response = await fetch(origin + path, options);
      console.log(path, response.status, response.redirected, response.headers.get('x-method'));
      console.log(await response.text());
    } catch (error) {
      console.log(path, error.name, error.cause ? `${error.message} ${error.cause.code}` : '');
    }
  }
  await ask('/echo', { method: 'PUT', body: 'text' });
  await ask('/moved', { method: 'POST', body: 'text' });
  await ask('/cut');
  await ask('/dropped');
  await ask('/silent', { signal: AbortSignal.timeout(50) });
  server.close();
  server.closeAllConnections();
  await new Promise((done) => setTimeout(done, 50));
  await ask('/echo');
});
