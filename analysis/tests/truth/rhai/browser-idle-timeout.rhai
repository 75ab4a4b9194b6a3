request_idle_callback(|deadline| print(`no timeout: ${deadline.did_timeout}`));
request_idle_callback(|deadline| print(`timeout 30: ${deadline.did_timeout} ${deadline.time_remaining().to_int()}`), #{ timeout: 30 });
set_timeout(|| print("timer 15"), 15);
set_timeout(|| print("timer 45"), 45);
post_task(|| print("background task"), #{ priority: "background" });
work(60);
