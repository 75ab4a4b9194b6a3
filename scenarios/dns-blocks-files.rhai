// Slow name lookups take half of Node's pool; file reads wait when other jobs fill the rest.
// hosts: node
// until: 10s
let lookups = param("lookups", 300.0);  // per second; each takes host.lookup_ms
let hashes = param("hashes", 25.0);     // per second, 60 ms each
let reads = param("reads", 50.0);       // per second

arrivals(lookups, named("outgoing", || promise(|done| dns_lookup(named("lookup", done)))));
arrivals(hashes, named("login", || promise(|done| pool_job(60, named("hash", done)))));
arrivals(reads, named("static_file", || promise(|done| read_file(20_000, named("read", done)))));
