let stamp;
let second;
request_animation_frame(|time| {
    stamp = time;
    print("callback 1");
    post_task(|| print("blocking task"), #{ priority: "user-blocking" });
    queue_microtask(|| { print("microtask 1"); cancel_animation_frame(second); });
    work(3);
});
second = request_animation_frame(|| print("callback 2"));
request_animation_frame(|time| {
    print(if time == stamp { "callback 3 same timestamp" } else { "callback 3 new timestamp" });
    queue_microtask(|| print("microtask 3"));
});
