// A chain of microtasks keeps timers, frames, input and I/O waiting.
// hosts: chromium node
// until: 1000
let links = param("links", 0);  // 0 never ends
let cost = param("cost", 0.05);

set_interval(named("heartbeat", busy(0.1)), 10);
route("/data", #{ latency: 150 });
fetch("/data");

if !host_name().starts_with("node") {
    let animate = || request_animation_frame(named("animate", animate));
    animate();
    on("click", busy(1));
    input("click", 200);
}

let done = 0;
let step = || {
    work(cost);
    done += 1;
    if done != links {
        queue_microtask(named("step", step));
    }
};
set_timeout(named("start_chain", step), 100);
