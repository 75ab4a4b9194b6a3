// The hold workload: each of many timers re-arms itself after 1 to 100 ms.
// hosts: node chromium
fn fire() { set_timeout(fire, uniform_int(1, 100)); }

for n in 0..param("timers", 1000) { fire(); }
