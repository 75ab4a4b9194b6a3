route("/slow", #{ latency: 150, body: "slow" });
route("/fast", #{ latency: || 0, body: "fast" });
let finished = 0;
let load = |path| fetch(path).then(|| finished += 1);
for n in 0..6 { load("/slow"); }
set_timeout(|| load("/fast"), 40);
set_timeout(|| print(`finished by 120 ms: ${finished}`), 120);
set_timeout(|| print(`finished by 300 ms: ${finished}`), 300);
