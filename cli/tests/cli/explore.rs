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

#[test]
fn a_race_on_standard_error_has_two_outcomes() {
    let sandbox = Sandbox::with("a.js", "setTimeout(console.error, 0, 1); setImmediate(console.error, 2);");
    let outcomes = sandbox.json("explore a.js --seeds 20")["outcomes"].clone();
    let mut printed: Vec<_> =
        outcomes.as_array().unwrap().iter().map(|one| one["error_lines"].to_string()).collect();
    printed.sort();
    assert_eq!(printed, [r#"["1","2"]"#, r#"["2","1"]"#]);
    let table = predicates::str::contains("To standard error:\n  > ");
    sandbox.loopsim("explore a.js --seeds 20").assert().success().stdout(table);
}

#[test]
fn a_search_is_not_complete_if_a_fixed_phase_of_the_display_decides_an_order() {
    let explore = |delay: u32, flags: &str| {
        let script =
            format!("requestAnimationFrame(() => console.log('f')); setTimeout(console.log, {delay}, 't');");
        let explored =
            Sandbox::with("a.js", &script).json(&format!("explore a.js --host html --seeds 3 {flags}"));
        (explored["complete"] == true, explored["outcomes"].as_array().unwrap().len())
    };
    assert_eq!(explore(10, ""), (false, 1));
    assert_eq!(explore(10, "-p host.display_phase_spread_ms=16"), (true, 2));
    assert_eq!(explore(20, ""), (true, 1));
}

#[test]
fn a_race_without_timers_is_not_put_down_to_the_loops_clock() {
    let script = "for (const n of [1, 2]) require('fs').stat('.', () => console.log(n));";
    let explored = Sandbox::with("a.js", script).json("explore a.js");
    let decision = explored["outcomes"][1]["decision"].as_str().unwrap();
    assert!(decision.contains("runs before another like it: waking"), "{decision}");
}

fn race_in(name: &str, script: &str, flags: &str) -> Option<serde_json::Value> {
    let run = Sandbox::with(name, script).json(&format!("run {name} --no-files {flags}"));
    run["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == "race").cloned()
}

#[test]
fn run_says_when_a_short_scripts_output_is_a_race() {
    let races = [
        ("a.js", "setTimeout(() => console.log(1), 0);\nsetImmediate(() => console.log(2));"),
        ("a.js", "let n = 0;\nsetTimeout(() => n++, 0); setImmediate(() => console.log(n));"),
        (
            "a.js",
            "setTimeout(() => console.log('a', performance.now()));\nsetImmediate(() => console.log('b'));",
        ),
        ("a.js", "setTimeout(() => console.error(1), 0);\nsetImmediate(() => console.error(2));"),
        (
            "a.js",
            "setTimeout(console.log, 0, 1); setImmediate(console.log, 2);\nsetTimeout(() => console.log(performance.now()), 50);",
        ),
        ("a.rhai", "set_timeout(|| print(1), 0);\nset_immediate(|| print(2));"),
    ];
    for (name, script) in races {
        for seed in 1..=3 {
            let race = race_in(name, script, &format!("--host node --seed {seed}")).expect(script);
            assert!(
                race["message"].as_str().unwrap().contains("loopsim explore") && race["line"].is_u64(),
                "{race}"
            );
        }
    }
}

#[test]
fn times_chance_and_unseen_orders_are_no_race() {
    let scripts = [
        "setTimeout(() => console.log('after', performance.now()), 10); console.log(Date.now());",
        "setTimeout(() => console.log(Math.random()), 10);",
        "setTimeout(() => {}, 0); setImmediate(() => console.log('a'));",
        "require('fs').stat('a', () => { setTimeout(() => console.log(1)); setImmediate(() => console.log(2)); });",
    ];
    for script in scripts {
        assert_eq!(race_in("a.js", script, "--host node"), None, "{script}");
    }
}

fn with_worker(body: &str, then: &str) -> Sandbox {
    let tools = "const post = (text) => require('worker_threads').parentPort.postMessage(text);";
    let worker = format!("new (require('worker_threads').Worker)(`{tools} {body}`, {{ eval: true }})");
    Sandbox::with(
        "a.js",
        &format!("// hosts: node\n{worker}.on('message', console.log).on('error', () => {{}}); {then}"),
    )
}

#[test]
fn a_search_is_not_complete_if_a_workers_message_races_its_print() {
    let explored = with_worker("post('m'); console.log('p');", "").json("explore a.js --seeds 5");
    assert_eq!((&explored["complete"], &explored["hit_bound"]), (&false.into(), &false.into()));
    assert!(explored["left_out"][0].as_str().unwrap().contains("worker's print"));
    let apart = with_worker("post('m'); sim.work(200); console.log('p');", "");
    assert_eq!(apart.json("explore a.js --seeds 5")["complete"], true);
}

/// The outputs are those of real Node.
#[test]
fn a_workers_output_has_one_write_in_flight_on_a_port_of_its_own() {
    let cases = [
        ("console.log('a'); console.log('b'); sim.work(200); post('m'); sim.work(200);", "", "a m b"),
        ("post('m'); sim.work(50); console.log('p'); sim.work(900);", "sim.work(500);", "p m"),
        ("console.log('a'); console.log('b'); process.exit();", "", "a b"),
        ("console.log('a'); console.log('b'); throw 1;", "", "a b"),
    ];
    for (body, then, expected) in cases {
        let lines = with_worker(body, then).json("run a.js --no-files")["lines"].clone();
        assert_eq!(lines, serde_json::json!(expected.split(' ').collect::<Vec<_>>()), "{body}");
    }
}
