route("/stock", #{ latency: 60, body: #{ count: 3 } });
set_timeout(|| print("timer"), 0);
fetch("/stock")
    .then(|response| {
        print(`status ${response.status}`);
        queue_microtask(|| print("microtask before the body"));
        response.json()
    })
    .then(|stock| print(`count ${stock.count}`));
queue_microtask(|| print("microtask"));
print("script ends");
