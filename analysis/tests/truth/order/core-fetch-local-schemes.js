// `data:` and `blob:` URLs give their own content, and an unknown scheme fails.
// hosts: node chromium
(async () => {
  const blob = URL.createObjectURL(new Blob(['held'], { type: 'text/csv' }));
  for (const url of ['data:text/plain;base64,aGk=', 'data:,a%20%C3%A9#b', blob, 'localhost:3000/a', 'http://a:b@localhost/']) {
    try {
      const response = await fetch(url);
      console.log(response.status, response.headers.get('content-type'), await response.text());
    } catch (error) {
      console.log(error.name);
    }
  }
})();
