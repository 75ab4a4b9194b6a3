let tick = 0;
let interval = set_interval(|| {
    tick += 1;
    print(`tick ${tick}`);
    if tick == 1 { work(90); }
    if tick == 4 { clear_interval(interval); }
}, 40);
for at in [150, 167, 190, 207] { set_timeout(|| print(`mark ${at}`), at); }
