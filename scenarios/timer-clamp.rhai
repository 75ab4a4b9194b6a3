// Nested timeouts: a browser makes the seventh and later ones wait 4 ms; Node keeps 1 ms.
// hosts: chromium node html
let delay = param("delay", 0.0);
let depth = param("depth", 12);

let level = 0;
let last = now();
let nest = || {
    let gap = now() - last;
    last += gap;
    level += 1;
    record("gap", gap);
    print(`timeout ${level} ran after ${round(gap * 10) / 10} ms`);
    if level < depth {
        set_timeout(named("nest", nest), delay);
    }
};
set_timeout(named("nest", nest), delay);
