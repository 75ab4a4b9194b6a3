// Three ways to keep a beat under the same load: an interval, a chain of timeouts, a self-correcting timer.
// hosts: chromium node
// until: 10s
let period = param("period", 50.0);
let cost = param("cost", 1.0);     // of each beat
let load = param("load", 10.0);    // other tasks per second
let task = param("task", 15.0);    // their mean cost

arrivals(load, named("load", busy(#{ dist: "exponential", mean: task })));

set_interval(named("interval", busy(cost)), period);

let chain = || {
    work(cost);
    set_timeout(named("timeout chain", chain), period);
};
set_timeout(named("timeout chain", chain), period);

let next = period;
let correcting = || {
    beat("self-correcting", period);
    work(cost);
    next += period;
    set_timeout(named("self-correcting", correcting), next - now());
};
set_timeout(named("self-correcting", correcting), period);
