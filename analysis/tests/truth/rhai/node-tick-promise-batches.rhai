resolved().then(|| {
    print("promise 1");
    next_tick(|| {
        print("tick from promise");
        queue_microtask(|| print("microtask from that tick"));
    });
    queue_microtask(|| print("microtask from promise"));
});
next_tick(|| {
    print("tick 1");
    queue_microtask(|| print("microtask from tick"));
    next_tick(|| print("tick from tick"));
});
set_immediate(|| print("immediate"));
