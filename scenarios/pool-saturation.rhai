// Password hashes fill Node's thread pool, and small file reads queue behind them.
// hosts: node
// until: 10s
let logins = param("logins", 45.0);  // per second
let hash = param("hash", 80.0);
let reads = param("reads", 50.0);    // per second

arrivals(logins, named("login", || promise(|done| pool_job(hash, named("hash", done)))));
arrivals(reads, named("static_file", || promise(|done| read_file(20_000, named("read", done)))));
