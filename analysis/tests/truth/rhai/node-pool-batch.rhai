stat(|| {
    print("stat 1");
    next_tick(|| print("tick of stat 1"));
    set_immediate(|| print("immediate"));
    stat(|| print("stat 3"));
    work(20);
});
stat(|| print("stat 2"));
work(40);
