set_timeout(|| next_tick(|| {
    set_immediate(|| print("immediate"));
    set_timeout(|| print("timeout"), 1);
    work(5);
    set_timeout(|| print("timer whose creation refreshed the clock"), 60);
}), 1);
