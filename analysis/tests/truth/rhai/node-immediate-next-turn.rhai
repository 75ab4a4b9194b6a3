let second;
let third;
set_immediate(|| {
    print("first");
    set_immediate(|| print("queued by first"));
    set_timeout(|| print("timeout between the turns"), 1);
    clear_immediate(third);
    next_tick(|| clear_immediate(second));
    work(3);
});
second = set_immediate(|| print("cleared by a tick"));
third = set_immediate(|| print("cleared by first"));
set_immediate(|| print("fourth"));
