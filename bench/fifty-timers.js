// A row of a sweep with little in it but its start: 50 timers, each with some work.
// hosts: node chromium
const cost = sim.param('cost', 1);
for (let n = 1; n <= 50; n++) setTimeout(() => sim.work(cost), n);
