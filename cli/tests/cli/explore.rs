//! `explore` as a race finder.

use predicates::str::contains;

use crate::support::Sandbox;

#[test]
fn a_check_that_fails_in_one_order_exits_with_one_and_a_token_that_replays_it() {
    let script = "// hosts: node\nlet ready = false;\nsetImmediate(() => (ready = true));\nsetTimeout(() => sim.check(ready, 'too early'), 0);";
    let sandbox = Sandbox::with("race.js", script);
    sandbox
        .loopsim("explore race.js")
        .assert()
        .code(1)
        .stderr(contains("race.js:4"))
        .stderr(contains("--replay"));
    let explored = sandbox.json("explore race.js");
    assert_eq!((&explored["complete"], explored["outcomes"].as_array().unwrap().len()), (&true.into(), 2));
    for outcome in explored["outcomes"].as_array().unwrap() {
        let status = outcome["failures"].as_array().unwrap().len() as i32;
        sandbox
            .loopsim(&format!("run race.js --no-files --replay {}", outcome["replay"]))
            .assert()
            .code(status);
    }
}

#[test]
fn the_html_host_allows_every_interleaving_of_its_queues_and_no_more() {
    let script = "for source in [\"dom\", \"database\", \"networking\"] { for n in 0..2 { queue_task(source, || print(`${source} ${n}`)); } }";
    let sandbox = Sandbox::with("a.rhai", script);
    let explored = sandbox.json("explore a.rhai --host html --seeds 3");
    // 6! / (2! 2! 2!)
    assert_eq!((&explored["complete"], explored["outcomes"].as_array().unwrap().len()), (&true.into(), 90));
    assert_eq!(sandbox.json("explore a.rhai --host html --seeds 3 --max-runs 20")["complete"], false);
    assert_eq!(sandbox.json("explore a.rhai --host chromium")["outcomes"].as_array().unwrap().len(), 1);
}
