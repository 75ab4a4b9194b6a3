//! Runs random programs on the model and on a real runtime, and shrinks any difference.
//!
//!     cargo test --test differential -- --ignored --nocapture
//!
//! `SEEDS=1..1000` chooses the programs, and `NODE` or `CHROMIUM` the runtime if not the one on PATH.

mod form;
mod program;
mod streams;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use loopsim_analysis::real::{Job, Kind, Output, Runtime};
use loopsim_analysis::scenario::Scenario;
use loopsim_core::{Config, Limits, Profile, Time};
use program::{Program, Topic};

/// A difference is believed if this many real runs in a row give outputs that the model cannot.
const REPEATS: usize = 6;
/// Shrinking is slow, and later differences mostly have the causes of earlier ones.
const MOST_DIFFERENCES: usize = 5;
const SEEDS_AT_FIRST: u64 = 4;
const SEEDS_AT_MOST: u64 = 24;
/// Cold code and a busy machine make real callbacks slower against the other threads. That may decide a race, but changes no rule.
const SLOWER: [(&str, &str); 6] = [
    ("task_ms", "0.3"),
    ("task_ms", "1"),
    ("display_phase_spread_ms", "15"),
    ("frame_hop_ms", "0"),
    ("cpu_slowdown", "2"),
    ("cpu_slowdown", "4"),
];

struct Bench {
    runtime: Runtime,
    config: Config,
    folder: tempfile::TempDir,
}

enum Finding {
    Same,
    /// It took more seeds or more real runs to agree.
    Race,
    Difference {
        model: Output,
        real: Output,
    },
}

fn config_for(host: &str) -> Config {
    let mut config = Config::new(Profile::named(host).unwrap());
    if config.profile.is_node() {
        // One thread finishes jobs in the order they were given.
        config.profile.set("pool_size", "1").unwrap();
    }
    config.until = Time::from_ms(5000.0);
    config
}

fn load(program: &Program, folder: &tempfile::TempDir) -> Scenario {
    let file = folder.path().join(program.file_name());
    std::fs::write(&file, program.source()).unwrap();
    Scenario::load(&file.to_string_lossy(), &Limits::default()).unwrap()
}

fn predictions(scenario: &Scenario, config: &Config, seeds: u64) -> BTreeSet<Output> {
    let mut config = config.clone();
    let outputs = (1..=seeds).map(|seed| {
        config.seed = seed;
        Output::of(&scenario.run(&config))
    });
    outputs.collect()
}

impl Bench {
    fn start(kind: Kind) -> Bench {
        let program = std::env::var_os(kind.name().to_uppercase()).map(PathBuf::from);
        let runtime = Runtime::start(kind, program.as_deref()).unwrap();
        Bench { config: config_for(runtime.host()), runtime, folder: tempfile::tempdir().unwrap() }
    }

    fn examine(&mut self, program: &Program) -> Finding {
        let scenario = load(program, &self.folder);
        let outcome = scenario.run(&self.config);
        let expected = outcome.time + Time::from_ms(30.0);
        let job = Job { scenario: &scenario, config: &self.config, expected, times_callbacks: false };
        let mut real = self.runtime.run(job).unwrap().output;
        if real == Output::of(&outcome)
            || predictions(&scenario, &self.config, SEEDS_AT_FIRST).contains(&real)
        {
            return Finding::Same;
        }
        let mut possible = predictions(&scenario, &self.config, SEEDS_AT_MOST);
        for (setting, value) in SLOWER {
            let mut slower = self.config.clone();
            if slower.profile.set(setting, value).is_ok() {
                possible.extend(predictions(&scenario, &slower, SEEDS_AT_MOST / 3));
            }
        }
        for _ in 1..REPEATS {
            if !possible.contains(&real) {
                real = self.runtime.run(job).unwrap().output;
            }
        }
        if possible.contains(&real) {
            Finding::Race
        } else {
            Finding::Difference { model: Output::of(&outcome), real }
        }
    }

    /// Describes the smallest program found that still differs.
    fn shrink(&mut self, mut program: Program, mut outputs: [Output; 2]) -> String {
        let mut next = 0;
        let mut failures = 0;
        // Going round the candidates, instead of back to the first, spares most of the real runs.
        while failures < program.smaller().len() {
            let mut candidates = program.smaller();
            next %= candidates.len();
            let candidate = candidates.swap_remove(next);
            match self.examine(&candidate) {
                Finding::Difference { model, real } => {
                    (program, outputs, failures) = (candidate, [model, real], 0)
                }
                _ => (next, failures) = (next + 1, failures + 1),
            }
        }
        let [model, real] =
            outputs.map(|output| format!("{} (exit {})", output.lines.join(", "), output.exit));
        format!("{}\n{}model: {model}\nreal:  {real}", program.file_name(), program.main_source())
    }
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    std::env::var("SEEDS").map_or(usual, |text| {
        let (first, last) = text.split_once("..").unwrap_or((&text, &text));
        first.parse().unwrap()..last.parse::<u64>().unwrap() + 1
    })
}

fn compare(topic: Topic, seeds: Range<u64>) {
    let mut bench = Bench::start(if topic == Topic::Browser { Kind::Chromium } else { Kind::Node });
    let (mut same, mut races, mut differing) = (0, 0, Vec::new());
    for seed in seeds {
        if differing.len() == MOST_DIFFERENCES {
            break;
        }
        let program = Program::generate(topic, seed);
        match bench.examine(&program) {
            Finding::Same => same += 1,
            Finding::Race => races += 1,
            Finding::Difference { model, real } => {
                eprintln!("\nseed {seed}, shrunk: {}", bench.shrink(program, [model, real]));
                differing.push(seed);
            }
        }
    }
    eprintln!(
        "{}: {same} agreed at once, {races} as races, {} differed",
        bench.runtime.version(),
        differing.len()
    );
    assert!(differing.is_empty(), "these seeds differ: {differing:?}");
}

#[test]
#[ignore = "needs Node"]
fn random_programs_print_the_same_on_real_node() {
    compare(Topic::Node, seeds(1..61));
}

#[test]
#[ignore = "needs Node"]
fn random_programs_of_streams_print_the_same_on_real_node() {
    compare(Topic::Streams, seeds(1..61));
}

#[test]
#[ignore = "needs Chromium"]
fn random_programs_print_the_same_on_real_chromium() {
    compare(Topic::Browser, seeds(1..21));
}

#[test]
fn random_programs_run_to_their_end_on_the_model() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = [
        ("node18", Topic::Node),
        ("node24", Topic::Node),
        ("node24", Topic::Streams),
        ("chromium", Topic::Browser),
    ];
    for ((host, topic), seed) in kinds.into_iter().flat_map(|kind| (1..=30).map(move |seed| (kind, seed))) {
        let program = Program::generate(topic, seed);
        let outcome = load(&program, &folder).run(&config_for(host));
        assert_eq!((outcome.end.name(), outcome.error), ("finished", None), "{host}:\n{}", program.source());
    }
}
