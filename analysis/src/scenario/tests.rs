use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use loopsim_core::{Config, End, Event, Limits, Observer, Sites, Time};

use super::loaded::Scenario;
use super::setup::Setup;
use crate::folder::hash;

fn load(folder: &tempfile::TempDir, name: &str, source: &str) -> (Scenario, Config) {
    let path = folder.path().join(name);
    fs::write(&path, format!("// hosts: node\n{source}")).unwrap();
    let scenario = Scenario::load(path.to_str().unwrap(), &Limits::default()).unwrap();
    let config = Setup::default().config(&scenario).unwrap();
    (scenario, config)
}

/// It is told of a print from within the native function that prints.
struct PanicsAtPrint;

impl Observer for PanicsAtPrint {
    fn observe(&mut self, _: Time, event: &Event, _: &Sites) {
        assert!(!matches!(event, Event::Printed { .. }), "on purpose");
    }
}

#[test]
fn a_panic_in_a_native_function_costs_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("a.js", "try { console.log('a'); } catch {}"),
        ("b.js", "(async () => { await 0; console.log('a'); })().catch(() => {});"),
        ("c.js", "new (require('worker_threads').Worker)('sim.print(`a`)', { eval: true }); sim.work(500);"),
        ("a.rhai", "spawn_async(|| { await sleep(9); }); spawn_async(|| { await sleep(1); print(\"a\"); });"),
        ("b.rhai", "worker(|| print(\"a\")); work(500);"),
    ];
    for (name, source) in cases {
        let (scenario, config) = load(&folder, name, source);
        let outcome = scenario.run_observed(&config, Rc::new(RefCell::new(PanicsAtPrint)));
        let error = outcome.error.unwrap();
        assert!(
            outcome.end == End::Error && error.unrepeatable && error.message.contains("on purpose"),
            "{name}"
        );
        assert_eq!(scenario.run(&config).lines, ["a"], "{name}");
    }
}

#[test]
fn hashes_are_of_what_was_read_and_not_of_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    write("cost.js", "exports.cost = 1;");
    let source = "console.log(require('./cost').cost);";
    let (first, config) = load(&folder, "a.js", source);
    first.run(&config);
    write("cost.js", "exports.cost = 9;");
    write("cost", "exports.cost = 5;");
    write("package.json", r#"{"type": "module"}"#);
    assert_eq!(first.run(&config).lines, ["1"]);
    let (hashes, second) = (first.file_hashes(), load(&folder, "a.js", source).0);
    assert_eq!((hashes.len(), &hashes["cost.js"]), (4, &hash("exports.cost = 1;")));
    for (name, hash) in hashes {
        assert_eq!(first.hash_now(&name), hash);
        assert_ne!(second.hash_now(&name), hash, "{name}");
    }
}
