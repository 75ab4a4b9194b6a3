// A long job in chunks beside an animation and typing: how it yields decides who waits.
// hosts: chromium
// until: 5s
let strategy = param("strategy", "timeout");
let chunk = param("chunk", 5.0);
let job = param("job", 600.0);

let pauses = #{
    none: || (),
    timeout: || sleep(0),
    message: || promise(|resume| post_message(resume)),
    scheduler_yield: || yield_now(),
    background: || post_task(|| (), #{ priority: "background" }),
    idle: || promise(|resume| request_idle_callback(resume)),
};
if strategy == "yield" { strategy = "scheduler_yield"; }
if strategy !in pauses {
    check(false, "strategy must be none, timeout, message, yield, background or idle");
    stop();
}

let animate = || request_animation_frame(named("animate", animate));
animate();
on("keydown", || mutate());
for key in 1..=6 { input("keydown", key * 90); }

let left = job;
while left > 0 {
    work(min(chunk, left));
    left -= chunk;
    await pauses[strategy].call();
}
record("job_time", now());
await sleep(50);
stop();
