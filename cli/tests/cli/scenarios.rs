//! The built-in scenarios, `list`, `hosts` and `new`.

use predicates::str::contains;

use crate::support::Sandbox;

#[test]
fn every_built_in_scenario_runs_on_each_of_its_hosts() {
    let sandbox = Sandbox::new();
    let listed = sandbox.json("list");
    assert_eq!(listed.as_array().unwrap().len(), 16);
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
