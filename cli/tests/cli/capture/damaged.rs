//! Captures as they come back from another machine: old, re-saved, cut short or damaged.

use loopsim_analysis::recording::read_capture as read;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::Sandbox;

const FORMAT_1: &str = include_str!("../../fixtures/format-1.loopcap");

fn list(text: &str) -> serde_json::Value {
    Sandbox::with("a.loopcap", text).json("list a.loopcap")
}

#[test]
fn a_capture_of_format_1_opens_whole() {
    let list = list(FORMAT_1);
    let routes = list["routes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|route| (route["label"].as_str().unwrap(), route["count"].as_u64().unwrap()));
    assert_eq!(routes.collect::<Vec<_>>(), [("GET /users/:id", 30), ("GET /report", 5), ("GET /query", 12)]);
    assert_eq!(
        ["period[tidy]", "limit[GET /query]"].map(|name| list["params"][name].as_f64()),
        [Some(100.0), Some(2.0)]
    );
}

#[test]
fn other_line_ends_and_a_byte_order_mark_change_nothing() {
    assert_eq!(list(&format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n\r\n"))), list(FORMAT_1));
}

#[test]
fn a_capture_cut_short_gives_what_it_has_and_says_where() {
    let cut = &FORMAT_1[..FORMAT_1.len() * 3 / 4];
    let words = format!("cut short or damaged at line {}", cut.lines().count());
    Sandbox::with("a.loopcap", cut)
        .loopsim("run a.loopcap --no-files")
        .assert()
        .success()
        .stderr(contains(words));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (text, flags, words) in [
        ("", "", "this capture is empty"),
        ("route,ms\n", "", "a.loopcap:1: this is not a capture"),
        ("{\"loopcap\":2}", "", "format 1, not 2; upgrade"),
        (&" ".repeat(1_000_001), "--max-recording-mb 1", "--max-recording-mb"),
        (FORMAT_1, "--host chromium", "cannot be replayed on chromium"),
        (FORMAT_1, "-p 'cost[GET /reprot]=2'", "cost[GET /report]"),
    ] {
        crate::support::assert_refused("a.loopcap", text, flags, 2, &[words]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn wrong_numbers_give_an_error_or_finite_figures(
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![-2..12i64, 0..100_000i64, any::<i64>()]), 1..6),
    ) {
        let mut fields: Vec<_> = FORMAT_1.split(',').map(str::to_owned).collect();
        for (place, number) in changes {
            *place.get_mut(&mut fields) = number.to_string();
        }
        if let Ok(recorded) = read("a.loopcap", fields.join(",").as_bytes()) {
            prop_assert!(recorded.program.span() > 0.0 && recorded.metrics.values().all(|all| all.mean.is_finite()));
        }
    }
}
