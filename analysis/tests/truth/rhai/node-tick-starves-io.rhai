fn chain(name, schedule, done) {
    stat(|| print(`${name}: stat`));
    set_timeout(|| print(`${name}: timeout`), 1);
    queue_microtask(|| print(`${name}: microtask`));
    work(40);
    let link = |n| {
        print(`${name}: link ${n}`);
        if n < 3 { schedule(|| link(n + 1)); } else { done(); }
    };
    schedule(|| link(1));
}
chain("ticks", next_tick, || set_immediate(|| chain("immediates", set_immediate, || ())));
