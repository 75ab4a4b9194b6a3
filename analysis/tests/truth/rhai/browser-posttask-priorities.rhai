fn post(priority, text) { post_task(|| print(text), #{ priority: priority }) }
post("background", "background 1");
set_timeout(|| print("timer"), 0);
post("user-visible", "visible");
post("user-blocking", "blocking 1").then(|| print("blocking 1 settled"));
post_message(|| print("message"));
post("background", "background 2");
post("user-blocking", "blocking 2");
