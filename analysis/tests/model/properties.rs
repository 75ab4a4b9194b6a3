//! What must hold for any scenario, on random ones.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use loopsim_analysis::scenario::{Scenario, Setup};
use loopsim_core::{End, Event, Limits, Observer, Profile, Replay, Sites, TaskId, Time, parse_duration};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Statements of Rhai; `@` stands for more of them and `%` for a number.
const ANYWHERE: &[&str] = &[
    "work(%);",
    "print(now());",
    "set_timeout(|| { @ }, %);",
    "queue_microtask(|| { @ });",
    "resolved().then(|| { @ });",
    "clear_timeout(set_timeout(|| { @ }, %));",
    "clear_timeout(%);",
    "set_interval(|| { work(0.1); }, 3 + %);",
    "spawn_async(|| { await sleep(%); @ });",
    "fetch(\"/a\").then(|r| r.text()).then(|| { @ });",
    "worker(|| { work(%); });",
    "arrivals(% * 5, || work(exponential(1)));",
    "checkpoint();",
];
const IN_NODE: &[&str] = &[
    "next_tick(|| { @ });",
    "set_immediate(|| { @ });",
    "pool_job(%, || { @ });",
    "read_file(% * 100000, || { @ });",
    "dns_lookup(|| { @ });",
    "on_close(|| { @ });",
    "unref(set_timeout(|| { @ }, %));",
];
const IN_BROWSER: &[&str] = &[
    "request_animation_frame(|| { @ });",
    "request_idle_callback(|| { @ }, #{ timeout: % });",
    "post_message(|| { @ });",
    "post_task(|| { @ }, #{ priority: \"background\", delay: % });",
    "yield_now().then(|| { @ });",
    "input(\"click\", %);",
    "input(\"mousemove\", %);",
    "invalidate(#{ layout: % });",
    "set_visible(% > 10);",
    "set_timeout(|| { @ throw 1; }, %);",
];

fn program(own: &'static [&'static str]) -> impl Strategy<Value = String> {
    Just(String::new()).prop_recursive(4, 60, 5, move |inner| {
        let statement = (prop::sample::select([ANYWHERE, own].concat()), 0..25u32, inner);
        let filled = statement
            .prop_map(|(form, number, inner)| form.replace('%', &number.to_string()).replace('@', &inner));
        prop::collection::vec(filled, 1..6).prop_map(|statements| statements.join("\n"))
    })
}

fn host_and_program() -> impl Strategy<Value = (&'static str, String)> {
    let node = (prop::sample::select(vec!["node18", "node24"]), program(IN_NODE));
    prop_oneof![node, (prop::sample::select(vec!["chromium", "html"]), program(IN_BROWSER))]
}

#[derive(Default)]
struct Auditor {
    last: Time,
    running: BTreeMap<u32, TaskId>,
    /// Each task that was scheduled, and whether it has been accounted for.
    tasks: BTreeMap<TaskId, bool>,
    abandoned: usize,
    steps: bool,
}

impl Observer for Auditor {
    fn observe(&mut self, now: Time, event: &Event, _: &Sites) {
        assert!(now >= std::mem::replace(&mut self.last, now), "time went back");
        match event {
            Event::Scheduled(task) => assert_eq!(self.tasks.insert(task.id, false), None),
            Event::Started(task) => {
                assert!(task.ready <= now, "a task ran before it was ready");
                assert_eq!(self.running.insert(task.thread, task.id), None, "tasks overlap");
            }
            Event::Ended { task, .. } => assert_eq!(self.running.remove(&task.thread), Some(task.id)),
            _ => {}
        }
        if let Event::Ended { task, .. } | Event::Cancelled(task) | Event::Abandoned(task) = event {
            assert_eq!(self.tasks.insert(task.id, true), Some(false), "a task ended twice");
            self.abandoned += usize::from(matches!(event, Event::Abandoned(_)));
        }
    }

    fn wants_steps(&self) -> bool {
        self.steps
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn time_never_goes_back_tasks_never_overlap_and_none_is_lost((host, source) in host_and_program(), seed in 1..1000u64, steps: bool) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.rhai"), format!("route(\"/a\", #{{ latency: 7, bytes: 50000 }});\n{source}")).unwrap();
        let scenario = crate::support::load(&folder.path().join("a.rhai"));
        let setup = Setup { host: Some(host.into()), seed: Some(seed), until: Some(Time::from_ms(1500.0)), ..Setup::default() };
        let (config, auditor) = (setup.config(&scenario).unwrap(), Rc::new(RefCell::new(Auditor { steps, ..Auditor::default() })));
        let outcome = scenario.run_observed(&config, auditor.clone());
        let auditor = auditor.borrow();
        prop_assert_eq!(&outcome.error, &None);
        prop_assert!(auditor.tasks.values().all(|accounted| *accounted) && auditor.running.is_empty());
        if outcome.end == End::Finished && !source.contains("unref") && !source.contains("set_visible") {
            prop_assert_eq!(auditor.abandoned, 0);
        }
        // Watching changes nothing, and neither does an earlier run on the same thread.
        prop_assert_eq!(serde_json::to_string(&scenario.run(&config)).unwrap(), serde_json::to_string(&outcome).unwrap());
    }

    #[test]
    fn any_text_is_a_scenario_or_an_error_with_a_line(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "let ", "const ", "fn ", "for ", " in ", "loop ", "await ", "async ", "f", "x", "é", "(", ")", "{", "}", "[", "]", "|", "||", ".", ",", ";",
            "=", "\"", "'", "`", "${", "#", "/*", "*/", "//", "\n", "1", "1.5e-", "\\", "call", "then", "catch", "param", "global::", "/", "()", "{}",
        ]), 0..14),
        extension in "rhai|js",
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(format!("a.{extension}"));
        std::fs::write(&path, pieces.concat()).unwrap();
        if let Err(failure) = Scenario::load(path.to_str().unwrap(), &Limits::default()) {
            prop_assert!(failure.bad_input && failure.line.is_some(), "{failure}");
        }
    }

    #[test]
    fn a_replay_token_is_refused_or_reads_back_the_same(token in "(typical|fast|seed[0-9]{0,22}|\\PC{0,4})(,(clock|queue|wake|é)?[0-9]{0,11}:?[0-9-]{0,11}){0,3}") {
        if let Ok(replay) = token.parse::<Replay>() {
            prop_assert_eq!(replay.to_string().parse(), Ok(replay));
        }
    }

    #[test]
    fn a_duration_is_refused_or_is_not_negative(text in "\\PC{0,6}|[-+ ]?[0-9.]{0,5}(e-?[0-9]{1,3})?(nan|inf)? ?(ms|S|h|µs|İ)?") {
        prop_assert!(parse_duration(&text).ok().is_none_or(|time| time >= Time::ZERO));
    }

    #[test]
    fn any_value_of_any_setting_is_refused_or_runs(
        (host, source) in host_and_program(), which in 0..200usize, value in prop::sample::select(vec!["0", "1", "0.001", "1e6", "1e9", "-1", "true", "false", "low", "auto", "explicit"]),
    ) {
        let mut profile = Profile::named(host).unwrap();
        let settings = profile.settings();
        if profile.set(settings[which % settings.len()].name, value).is_ok() {
            let reread = Profile::from_toml("a.toml", &profile.to_toml("a \"test\"")).unwrap();
            let values = |profile: &Profile| profile.settings().into_iter().map(|setting| setting.value).collect::<Vec<_>>();
            prop_assert_eq!(values(&reread), values(&profile));
            let outcome = crate::support::run_text("a.rhai", &format!("// until: 300\n{source}"), host, &[(&format!("host.{}", settings[which % settings.len()].name), value)]);
            prop_assert_eq!(outcome.error, None);
        }
    }
}
