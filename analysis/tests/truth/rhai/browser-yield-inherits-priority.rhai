async fn rank(place) {
    let order = [];
    let posted = ["user-blocking", "user-visible", "background"].map(|priority| post_task(|| order.push(priority), #{ priority: priority }));
    await yield_now();
    order.push("CONTINUATION");
    await promise_all(posted);
    print(`${place}: ${order.join(" ")}`);
}
post_task(|| rank("blocking task"), #{ priority: "user-blocking" });
post_task(async || { await sleep(5); rank("background task after a sleep"); }, #{ priority: "background", delay: 30 });
post_task(|| { set_timeout(|| rank("timer set by a background task"), 5); }, #{ priority: "background", delay: 70 });
set_timeout(|| request_idle_callback(|| rank("idle callback")), 120);
