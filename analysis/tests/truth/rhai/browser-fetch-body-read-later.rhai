route("/note", #{ latency: 5, body: "hello" });
let response = await fetch("/note");
set_timeout(|| {
    set_timeout(|| print("timer before"), 0);
    response.text().then(|text| print(`text ${text}`));
    set_timeout(|| print("timer after"), 0);
    queue_microtask(|| print("microtask"));
}, 80);
