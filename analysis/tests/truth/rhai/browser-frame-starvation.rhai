request_animation_frame(|| {
    print("frame 1");
    request_animation_frame(|| print("frame 2"));
});
for (cost, n) in [30, 30, 50, 30, 30, 50, 5] {
    post_task(|| { work(cost); print(`task ${n + 1}`); }, #{ priority: "user-blocking" });
}
