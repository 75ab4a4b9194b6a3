let open;
let gate = promise(|resolve| { print("executor"); open = resolve; });
gate.then(|value| print(`early handler ${value}`));
resolved().then(|| print("later handler of a settled promise"));
set_timeout(|| {
    queue_microtask(|| print("queued before opening"));
    open.call("once");
    open("twice");
    gate.then(|value| print(`late handler ${value}`));
    print("opened");
}, 0);
