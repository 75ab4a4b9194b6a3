// A job that goes on through next_tick starves timers and I/O; through set_immediate it does not.
// hosts: node
// until: 1000
let via = param("via", "next_tick");  // or set_immediate
let steps = param("steps", 500);
let cost = param("cost", 1.0);
check(via in ["next_tick", "set_immediate"], "via must be next_tick or set_immediate");

set_interval(named("heartbeat", busy(0.1)), 10);
read_file(4096, named("file_read", || record("file_read_at", now())));

let left = steps;
let step = || {
    work(cost);
    left -= 1;
    if left <= 0 {
        record("job_done_at", now());
    } else if via == "next_tick" {
        next_tick(named("step", step));
    } else {
        set_immediate(named("step", step));
    }
};
step();
