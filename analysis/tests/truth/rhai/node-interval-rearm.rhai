let round = 0;
let interval = set_interval(|| {
    round += 1;
    print(`round ${round}`);
    switch round {
        1 => { set_timeout(|| print("90 ms after round 1 began"), 90); work(45); }
        2 => work(130),
        3 => set_timeout(|| print("30 ms after round 3 began"), 30),
        4 => clear_interval(interval),
    }
}, 60);
