//! The built-in scenarios, `list`, `hosts` and `new`.

use predicates::str::contains;

use crate::support::Sandbox;

#[test]
fn every_built_in_scenario_runs_on_each_of_its_hosts() {
    let sandbox = Sandbox::new();
    let listed = sandbox.json("list");
    assert_eq!(listed.as_array().unwrap().len(), 20);
    for scenario in listed.as_array().unwrap() {
        for host in scenario["hosts"].as_array().unwrap() {
            sandbox.loopsim(&format!("run {} --host {host} --no-files", scenario["name"])).assert().success();
        }
    }
}

#[test]
fn new_writes_a_scenario_that_runs_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.loopsim("new mine.rhai").assert().success();
    assert_eq!(sandbox.json("run mine.rhai --no-files -p chunk=5")["params"]["chunk"], 5);
    sandbox.loopsim("new mine.rhai --from timer-drift").assert().code(2).stderr(contains("already exists"));
    assert!(std::fs::read_to_string(sandbox.path("mine.rhai")).unwrap().contains("heartbeat"));
}

#[test]
fn hosts_shows_a_profiles_own_settings() {
    let sandbox = Sandbox::with("my.toml", "format = 1\nextends = 'node20'\n[settings]\npool_size = 9\n");
    let shown = sandbox.json("hosts my.toml");
    let pool =
        shown["settings"].as_array().unwrap().iter().find(|setting| setting["name"] == "pool_size").unwrap();
    assert_eq!((&shown["extends"], &pool["value"]), (&"node20".into(), &9.into()));
}

#[test]
fn one_seed_gives_the_same_bytes_in_two_processes_and_another_seed_does_not() {
    let sandbox = Sandbox::new();
    sandbox.loopsim("new mine.js").assert().success();
    for scenario in ["mine.js", "server-load --until 1s", "offload-to-worker"] {
        let printed = |seed| {
            sandbox
                .loopsim(&format!("run {scenario} --json --no-files --seed {seed}"))
                .assert()
                .success()
                .get_output()
                .stdout
                .clone()
        };
        let without_seed =
            |seed| String::from_utf8(printed(seed)).unwrap().replace(&format!("\"seed\": {seed}"), "");
        assert!(printed(7) == printed(7) && without_seed(7) != without_seed(8), "{scenario}");
    }
}

#[test]
fn starvation_says_what_starved_for_how_long_and_which_line_did_it() {
    let run = Sandbox::new().json("run microtask-starvation --no-files --ideal");
    let finding = &run["findings"][0];
    assert_eq!(
        (&run["end"], &finding["kind"], &finding["line"]),
        (&"starved".into(), &"microtask-starvation".into(), &23.into())
    );
    for wait in ["timers waited 900 ms", "frames waited", "I/O waited 850 ms", "input waited 800 ms"] {
        assert!(finding["message"].as_str().unwrap().contains(wait), "{finding}");
    }
}

#[test]
fn arrivals_come_from_a_file_with_their_other_columns() {
    let sandbox = Sandbox::with(
        "log.csv",
        "timestamp;path;cost\n2025-03-01T10:00:00Z;/a;1,5\n2025-03-01T10:00:00.250Z;/b;4\n",
    );
    sandbox.write(
        "a.rhai",
        "arrivals_from(\"log.csv\", |row| { print(`${now().to_int()} ${row.path}`); work(row.cost); });",
    );
    sandbox.write("a.js", "sim.arrivalsFrom('log.csv', (row) => { sim.print(Math.floor(sim.now()), row.path); sim.work(row.cost); });");
    for name in ["a.rhai", "a.js"] {
        let run = sandbox.json(&format!("run {name} --host node --no-files --ideal"));
        assert_eq!(
            (&run["lines"], &run["end"]),
            (&serde_json::json!(["0 /a", "250 /b"]), &"finished".into())
        );
        assert!((run["metrics"]["request.latency"]["mean"].as_f64().unwrap() - 2.75).abs() < 0.001);
    }
}

#[test]
fn a_profile_of_format_one_still_opens() {
    let sandbox = Sandbox::with("phone.toml", include_str!("../fixtures/profile-format-1.toml"));
    sandbox.write("a.rhai", "work(10); request_animation_frame(|stamp| print(stamp));");
    assert_eq!(sandbox.json("run a.rhai --host phone.toml --ideal --no-files")["lines"][0], "40.0");
}
