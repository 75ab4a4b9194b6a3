set_timeout(|| {
    set_timeout(|| print("timers: timeout"), 1);
    on_close(|| print("closing: port closed"));
    set_immediate(|| print("check: immediate"));
    stat(|| print("poll: stat"));
    work(40);
}, 1);
