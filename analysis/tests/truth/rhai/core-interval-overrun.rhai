let round = 0;
let interval = set_interval(|| {
    round += 1;
    let mine = round;
    print(`round ${mine} begins`);
    queue_microtask(|| print(`round ${mine} microtask`));
    if mine == 3 {
        clear_interval(interval);
        set_timeout(|| print(`stopped after ${round}`), 20);
    }
    work(12);
    print(`round ${mine} ends`);
}, 5);
