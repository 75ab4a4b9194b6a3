//! Reads what `loopsim capture` wrote. Each module is one stage, in the order in which `read` calls them.

mod cold;
mod doubts;
mod file;
mod forest;
mod labels;
mod limiters;
mod owners;
mod subjects;
mod timeline;
mod traffic;
mod trial;
mod waits;

use std::collections::BTreeMap;
use std::sync::Arc;

use loopsim_core::{Failure, Time};
use loopsim_replay::{Program, Recording, WAKE_MS};

use super::figures::{mean, summaries};
use super::node_version::NodeVersion;
use super::recorded::{Captured, Origin, Recorded, Warning};
use file::{File, Header};
use forest::{Cause, Forest};
use subjects::Grower;
use timeline::Timeline;
use traffic::Window;

/// The recorded costs include what the host's settings of these names stand for.
const RECORDED_OVERHEADS: [&str; 15] = [
    "task_ms",
    "task_cold_ms",
    "call_cold_ms",
    "microtask_ms",
    "wake_cold_ms",
    "timers_cold_ms",
    "pool_hop_ms",
    "pool_hop_cold_ms",
    "pool_call_cold_ms",
    "file_call_ms",
    "loop_start_ms",
    "first_timer_ms",
    "first_channel_ms",
    "worker_call_ms",
    "worker_start_ms",
];

struct Process {
    header: Header,
    timeline: Timeline,
}

impl Process {
    fn life(&self) -> (f64, f64) {
        let tasks = &self.timeline.tasks;
        (tasks[1].start, tasks[tasks.len() - 1].end)
    }
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Recorded, Failure> {
    let (processes, mut warnings) = processes(file::read(name, bytes)?);
    let too_little = || {
        Failure::input("this capture has too few callbacks to replay. Record for longer, while the program has work to do").at(name, None)
    };
    let header = &processes.first().ok_or_else(too_little)?.header;
    let (mut forest, mut aside) = (Forest::default(), Vec::new());
    for (process, instance) in processes.iter().zip(0..) {
        let first = forest.steps.len();
        owners::plant(&process.timeline, instance, &mut forest);
        aside.push(waits::settle(&mut forest, first, &process.timeline, &process.header));
    }
    labels::name_trees(&mut forest);
    let (from, to) = processes[0].life();
    let window = traffic::window(&forest, header.start_left_out).unwrap_or(Window {
        times: from..to,
        cooling: 1.0,
        warm_up: 0.0,
    });
    let (times, span) = (&window.times, window.times.end - window.times.start);
    let clients = traffic::place_arrivals(&mut forest, times);
    let kept: Vec<_> = (0..forest.trees.len()).filter(|&tree| window.holds(&forest.trees[tree])).collect();
    if kept.is_empty() || span < 0.001 {
        return Err(too_little());
    }
    // A process that took another's place is not one more.
    let alive =
        |process: &Process| (process.life().1.min(times.end) - process.life().0.max(times.start)).max(0.0);
    let instances = ((processes.iter().map(alive).sum::<f64>() / span).round() as u32).max(1);
    let trees = || kept.iter().map(|&tree| &forest.trees[tree]);
    let requests = trees().filter(|tree| tree.served().is_some()).count();
    let connections: f64 =
        trees().filter(|tree| tree.cause == Cause::Connection).map(|tree| forest.cost(tree)).sum();
    let children = forest.children();
    let permits = limiters::find(&forest, &children);
    let (gains, connection_work) = (cold::gains(&forest, &kept), connections / requests.max(1) as f64);
    let grower = Grower {
        forest: &forest,
        children: &children,
        permits: &permits,
        gains: &gains,
        times,
        instances,
        connection_work,
    };
    let recording = Recording {
        span,
        subjects: grower.subjects(&kept),
        services: forest.services.iter().cloned().collect(),
        limiters: permits.limiters.clone(),
        clients,
        instances,
        aside_ratio: mean(aside),
        ..Recording::default()
    };

    let within = || forest.steps.iter().filter(|step| times.contains(&step.start));
    let work: f64 = within().map(|step| step.work + step.blocked).sum();
    let lost: f64 =
        within().filter(|step| !times.contains(&forest.trees[step.tree].arrived)).map(|step| step.work).sum();
    warnings.extend(doubts::of_traffic(&recording, &window, lost / work.max(1e-9)));
    warnings.extend(doubts::of_unanswered(trees().filter(|tree| tree.is_unanswered()).count(), requests));
    warnings.extend(doubts::of_services(&recording, &forest, &permits));
    let mut samples: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for (tree, served) in trees().filter_map(|tree| Some((tree, tree.served()?))) {
        for metric in ["request.latency".to_owned(), format!("request.latency[{}]", tree.label)] {
            samples.entry(metric).or_default().push(served.answered - tree.arrived);
        }
    }
    samples.extend((requests > 0).then(|| ("request.throughput_rate".to_owned(), vec![recording.rate()])));
    samples.insert("loop.utilization_ratio".to_owned(), vec![work / span / f64::from(instances)]);

    let version = NodeVersion::new(&header.node, &header.libuv);
    let mut settings: Vec<_> = RECORDED_OVERHEADS.iter().map(|name| (*name, "0".to_owned())).collect();
    settings.extend([
        ("wake_ms", WAKE_MS.to_string()),
        ("cores", header.cores.to_string()),
        ("pool_size", header.pool_size.clamp(1, 1024).to_string()),
    ]);
    let overhead: f64 = processes.iter().map(|process| process.timeline.overhead).sum();
    let all_requests: usize = processes.iter().map(|process| process.timeline.requests.len()).sum();
    let captured = Captured {
        warm_up_ms: window.warm_up,
        overhead_ms: (all_requests > 0).then(|| overhead / all_requests as f64),
        core_wait_ratio: processes.iter().map(|process| process.timeline.without_core).sum::<f64>()
            / forest.steps.iter().map(|step| step.work).sum::<f64>().max(1e-9),
    };
    let recording = Arc::new(recording);
    let mut recorded = Recorded {
        description: format!(
            "A capture of {} on Node {}: {requests} requests in {:.1} s.",
            header.program,
            header.node,
            span / 1000.0
        ),
        host: version.host(),
        rules: version.rules(),
        settings,
        metrics: summaries(samples),
        horizon: Time::from_ms(span.ceil()),
        origin: Origin::Capture(captured),
        warnings,
        program: Program::Service(recording.clone()),
    };
    recorded.warnings.extend(trial::warnings(
        &recording,
        &captured,
        &recorded.metrics,
        recorded.unchanged()?,
    ));
    Ok(recorded)
}

/// The processes that did the program's work, without those that only started it, such as npm.
fn processes(File { logs, first_bad_line }: File) -> (Vec<Process>, Vec<Warning>) {
    let (epoch, mut warnings) =
        (logs.iter().map(|log| log.header.started_ms).fold(f64::INFINITY, f64::min), Vec::new());
    let mut warn = |kind, message: &str| warnings.push(Warning { kind, message: message.to_owned() });
    let bad_line = first_bad_line.or(logs.iter().find_map(|log| log.broken_at));
    let stopped = |reason| logs.iter().any(|log| log.stopped.as_deref() == Some(reason));
    if stopped("size") {
        warn(
            "stopped",
            "the recording stopped at its size limit, before the program did. `capture --max-capture-mb` raises it",
        );
    }
    if stopped("fault") {
        warn("stopped", "the recording stopped after a fault of the recorder, before the program did");
    }
    let all = logs
        .into_iter()
        .map(|log| Process { header: log.header.clone(), timeline: Timeline::new(log, epoch) });
    let mut all: Vec<_> = all.filter(|process| process.timeline.tasks.len() > 1).collect();
    if bad_line.is_some() || all.iter().any(|process| process.timeline.is_damaged) {
        let place = bad_line.map_or(String::new(), |line| format!(" at line {line}"));
        warn(
            "damaged",
            &format!("the file is cut short or damaged{place}, and only what comes before that is used"),
        );
    }
    let answers =
        |process: &Process| process.timeline.requests.iter().any(|request| request.answer.is_some());
    let length = |process: &Process| process.life().1 - process.life().0;
    if all.iter().any(answers) {
        all.retain(answers);
        let port = |process: &Process| process.timeline.requests[0].port;
        let is_called = |own: i64| {
            all.iter()
                .any(|other| port(other) != own && other.timeline.names.contains(&format!("port {own}")))
        };
        let front =
            all.iter().max_by_key(|process| (!is_called(port(process)), process.timeline.requests.len()));
        let program =
            front.map(|process| (process.header.program.clone(), port(process))).unwrap_or_default();
        let is_behind: Vec<_> = all
            .iter()
            .map(|process| {
                process.header.program != program.0
                    || (is_called(port(process)) && port(process) != program.1)
            })
            .collect();
        if is_behind.contains(&true) {
            warn(
                "several-services",
                &format!(
                    "several services were recorded, and only {} on port {} is replayed",
                    program.0, program.1
                ),
            );
        }
        all = all
            .into_iter()
            .zip(is_behind)
            .filter_map(|(process, is_behind)| (!is_behind).then_some(process))
            .collect();
    } else {
        let longest = all.iter().map(length).fold(0.0, f64::max);
        all.retain(|process| length(process) >= longest / 10.0);
        all.sort_by(|a, b| b.header.started_ms.total_cmp(&a.header.started_ms));
        all.truncate(1);
    }
    if all.iter().any(|process| process.header.wall_clock) {
        warn(
            "wall-clock",
            "this system told no processor time for each thread, so the costs include whatever else held the program up. Use Linux, or Node 22.19 or later",
        );
    }
    if all.iter().any(|process| process.timeline.names.iter().any(|name| name.starts_with("HTTP2"))) {
        warn("http2", "HTTP/2 is not told apart by request, so its work is replayed as background work");
    }
    (all, warnings)
}
