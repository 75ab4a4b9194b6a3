// Requests one after another, or all at once over six connections.
// hosts: chromium node
let requests = param("requests", 18);
let parallel = param("parallel", true);
route("/item", #{ latency: param("latency", 80.0), bytes: param("bytes", 40_000) });

let pending = [];
for n in 0..requests {
    let item = fetch("/item").then(named("use_item", busy(1)));
    if parallel { pending.push(item); } else { await item; }
}
await promise_all(pending);

record("page_time", now());
print(`${requests} requests took ${round(now()).to_int()} ms`);
