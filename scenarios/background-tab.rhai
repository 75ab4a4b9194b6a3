// A hidden tab: frames stop, timers wake once a second, and after a minute once a minute.
// hosts: chromium
// until: 200s
let period = param("period", 100.0);
let cost = param("cost", 2.0);
let hide_at = param("hide_at", 5000.0);
let hidden_for = param("hidden_for", 185_000.0);

let last = 0.0;
set_interval(named("poll", || {
    record("poll_gap", now() - last);
    last = now();
    work(cost);
}), period);

let animate = || request_animation_frame(named("animate", animate));
animate();

// The network is never throttled, so a reply can stand for the user coming back.
route("/return", #{ latency: hidden_for });
await sleep(hide_at);
set_visible(false);
await fetch("/return");
set_visible(true);
