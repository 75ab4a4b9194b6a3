// A stream of posted tasks keeps all lower priorities waiting: nothing ages.
// hosts: chromium
// until: 1000
let priority = param("priority", "user-blocking");  // or user-visible, background
let tasks = param("tasks", 150);
let cost = param("cost", 4.0);

set_interval(named("heartbeat", busy(0.1)), 10);
post_task(named("analytics", busy(1)), #{ priority: "background" });
let animate = || request_animation_frame(named("animate", animate));
animate();

let left = tasks;
let urgent = || {
    work(cost);
    left -= 1;
    if left > 0 {
        post_task(named("urgent", urgent), #{ priority: priority });
    }
};
post_task(named("urgent", urgent), #{ priority: priority });
