// A pool of two, with a timeout for those who wait.
const { createPool } = require('generic-pool');
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
let made = 0;
const pool = createPool({ create: () => sleep(10, { id: ++made }), destroy: async ({ id }) => console.log('destroy', id) }, { max: 2, acquireTimeoutMillis: 110 });
const use = (ms) => pool.use(({ id }) => sleep(ms, id)).then((id) => console.log(ms, 'on', id), (error) => console.log(error.name));
Promise.all([50, 200, 210, 5].map(use)).then(() => pool.drain()).then(() => pool.clear());
