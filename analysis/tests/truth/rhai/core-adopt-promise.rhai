let ruler = resolved();
for n in 1..=5 { ruler = ruler.then(|| print(`step ${n}`)); }
let ready = resolved();
let report = |name, p| p.then(|| print(name));
report("handler returns a promise", ready.then(|| ready));
report("async returns a promise", spawn_async(|| ready));
report("executor resolves with a promise", promise(|resolve| resolve(ready)));
report("async returns an awaited promise", (async || await ready).call());
report("async returns a value", spawn_async(|| 0));
report("Promise.resolve of a promise", resolved(ready));
