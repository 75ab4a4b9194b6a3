fn chain(name) { resolved().then(|| print(`${name} 1`)).then(|| print(`${name} 2`)); }
queue_microtask(|| {
    print("queued first");
    queue_microtask(|| print("queued from a microtask"));
});
chain("left");
queue_microtask(|| print("queued between the chains"));
chain("right");
