// Key presses wait for whatever task is running, then for their handler and its frame.
// hosts: chromium
// until: 10s
let task = param("task", 40.0);       // the median background task
let busy_share = param("busy", 0.5);  // of the thread's time
let handler = param("handler", 8.0);

arrivals(1000.0 * busy_share / task, named("background", busy(#{ dist: "lognormal", median: task, sigma: 0.3 })));

on("keydown", named("on_key", || {
    work(handler);
    invalidate(#{ layout: 2, paint: 1 });
}));
for key in 0..60 {
    input("keydown", key * 160 + uniform(0, 100));
}
