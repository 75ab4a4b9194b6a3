// The hold workload: each of many timers re-arms itself after 1 to 100 ms.
// hosts: node chromium
function fire() {
  setTimeout(fire, 1 + Math.floor(Math.random() * 100));
}

for (let n = sim.param('timers', 1000); n > 0; n--) fire();
