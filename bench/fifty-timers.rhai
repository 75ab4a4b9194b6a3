// A row of a sweep with little in it but its start: 50 timers, each with some work.
// hosts: node chromium
let cost = param("cost", 1.0);
for n in 1..=50 { set_timeout(|| work(cost), n); }
