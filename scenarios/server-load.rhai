// A Node server: each request parses, hashes on the pool, queries a database and renders.
// hosts: node
// until: 10s
let rate = param("rate", 150.0);  // requests per second
let cpu = param("cpu", 2.0);      // on the loop, per request
let hash = param("hash", 15.0);   // on the pool
let query = param("query", 8.0);
let database = semaphore(param("connections", 10));

arrivals(rate, named("request", async || {
    work(cpu * 0.25);
    await pool_job(lognormal(hash, 0.3));
    await acquire(database);
    await sleep(exponential(query));
    release(database);
    work(lognormal(cpu * 0.75, 0.3));
}));
