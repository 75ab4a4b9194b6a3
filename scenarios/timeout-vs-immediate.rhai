// A zero timeout races an immediate from the main script, and always loses from an I/O callback.
// hosts: node
let startup = param("startup", 0.0);  // 1 ms or more decides the race

fn contest(place) {
    promise_all([
        sleep(0).then(|| print(`${place}: timeout`)),
        set_immediate().then(|| print(`${place}: immediate`)),
    ])
}

contest("main").then(|| stat(|| contest("I/O callback")));
work(startup);
