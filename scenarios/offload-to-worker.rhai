// A heavy computation on the main thread or in a worker, whose result must be copied back.
// hosts: chromium node
// until: 1500
let offload = param("offload", true);
let job = param("job", 200.0);
let result_kb = param("result_kb", 1000);

set_interval(named("heartbeat", busy(0.1)), 10);

let compute = || {
    work(job);
    blob((result_kb * 1000).to_int())
};
for round in 0..4 {
    await sleep(50);
    let asked = now();
    if offload { await worker(named("compute", compute)); } else { compute(); }
    record("job_time", now() - asked);
}
