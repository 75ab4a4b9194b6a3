// A short run: a tenth of a second of a server with a heartbeat, about 50 tasks.
// hosts: node
// until: 100
let cost = param("cost", 1.0);
set_interval(|| work(0.1), 10);
arrivals(param("rate", 400), || work(exponential(cost)));
