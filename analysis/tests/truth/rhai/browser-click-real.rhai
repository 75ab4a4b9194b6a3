for name in ["body 1", "body 2", "document", "window"] {
    on("click", || {
        print(`${name} listener`);
        queue_microtask(|| print(`${name} microtask`));
        set_timeout(|| print(`${name} timer`), 0);
    });
}
input("click", 20);
