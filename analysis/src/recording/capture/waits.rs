//! How long each wait really took. A callback that finds the loop busy hides when its event was ready, and a
//! pool job hides when it got its thread. Such a wait is drawn from like ones that were seen exactly.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use loopsim_core::Time;

use super::file::Header;
use super::forest::{Forest, Link, Step};
use super::timeline::{Kind, Timeline};
use crate::recording::figures::spread;

/// Settles the waits of the steps from `first` on, which are one process's. Gives what its other threads
/// computed beside the pool's jobs, as a share of the loop's work.
pub(super) fn settle(forest: &mut Forest, first: usize, timeline: &Timeline, header: &Header) -> f64 {
    let mut jobs: Vec<_> = (first..forest.steps.len()).filter(|&step| is_job(&forest.steps[step])).collect();
    jobs.sort_by(|a, b| forest.steps[*a].asked.total_cmp(&forest.steps[*b].asked));
    let [soonest, latest] =
        [|step: &Step| step.bounds.0, |step: &Step| step.bounds.1].map(|bound: fn(&Step) -> f64| {
            starts(&forest.steps, &jobs, header.pool_size, |step, _| step.asked + bound(step))
        });
    for ((&job, soonest), latest) in jobs.iter().zip(soonest).zip(latest) {
        let Step { bounds, asked, .. } = &mut forest.steps[job];
        *bounds = ((*asked + bounds.0 - latest).max(0.0), (*asked + bounds.1 - soonest).max(0.0));
    }
    draw_hidden(forest, first);
    let others: f64 = timeline.tasks.iter().skip(1).map(|task| task.others).sum();
    let computed = take_out_sharing(&mut forest.steps, &jobs, timeline, header, others.max(0.0));
    let work: f64 = timeline.slices.iter().map(|slice| slice.work).sum();
    if work > 0.0 && !header.wall_clock { (others - computed).max(0.0) / work } else { 0.0 }
}

fn is_job(step: &Step) -> bool {
    matches!(step.link, Link::PoolCompute | Link::PoolWait)
}

/// When each job got a thread of the first-in, first-out pool, if `end` tells when it gave that back.
fn starts(steps: &[Step], jobs: &[usize], threads: u32, end: impl Fn(&Step, f64) -> f64) -> Vec<f64> {
    let mut free: BinaryHeap<_> =
        (0..threads.clamp(1, 1024)).map(|_| Reverse(Time::from_nanos(i64::MIN))).collect();
    let mut start = |step: &Step| {
        let start = free.pop().map_or(step.asked, |Reverse(free)| free.ms().max(step.asked));
        free.push(Reverse(Time::from_ms(end(step, start).max(start))));
        start
    };
    jobs.iter().map(|&job| start(&steps[job])).collect()
}

fn draw_hidden(forest: &mut Forest, first: usize) {
    let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, step) in forest.steps.iter().enumerate().skip(first) {
        let sort = match step.link {
            Link::Service { service, more, .. } => (Some(service), more),
            link => (None, matches!(link, Link::Woken { .. })),
        };
        alike.entry((forest.trees[step.tree].label.as_str(), step.name, sort)).or_default().push(index);
    }
    let is_exact = |&(least, most): &(f64, f64)| most - least <= 0.05 * most + 0.01;
    for steps in alike.into_values().collect::<Vec<_>>() {
        let mut seen: Vec<_> = steps
            .iter()
            .map(|&step| forest.steps[step].bounds)
            .filter(is_exact)
            .map(|bounds| bounds.1)
            .collect();
        seen.sort_by(f64::total_cmp);
        for (nth, step) in steps.into_iter().enumerate() {
            let Step { bounds, wait, .. } = &mut forest.steps[step];
            let fitting = &seen[seen.partition_point(|ms| *ms < bounds.0)..];
            let fitting = &fitting[..fitting.partition_point(|ms| *ms <= bounds.1)];
            *wait = match fitting.get((spread(nth) * fitting.len() as f64) as usize) {
                Some(ms) if !is_exact(bounds) => *ms,
                None if !seen.is_empty() => seen[seen.len() / 2].max(bounds.0).min(bounds.1),
                _ => (bounds.0 + bounds.1) / 2.0,
            };
        }
    }
}

/// Turns each computing job's time on its thread into processor time, and gives their sum. `most` is what all
/// other threads really computed.
fn take_out_sharing(
    steps: &mut [Step],
    jobs: &[usize],
    timeline: &Timeline,
    header: &Header,
    most: f64,
) -> f64 {
    let begun = starts(steps, jobs, header.pool_size, |step, start| start + step.wait);
    let computing: Vec<_> =
        jobs.iter().copied().zip(begun).filter(|(job, _)| steps[*job].link == Link::PoolCompute).collect();
    let on_pool = computing.iter().map(|&(job, start)| (start, start + steps[job].wait, Some(job)));
    let on_loop = timeline.tasks.iter().skip(1).map(|task| (task.start, task.end, None));
    let mut edges: Vec<_> =
        on_pool.chain(on_loop).flat_map(|(from, to, job)| [(from, 1.0, job), (to, -1.0, job)]).collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    // `progress` is what a thread that had been computing all along would have got done.
    let (mut alone, mut progress, mut threads, mut before) = (BTreeMap::<usize, f64>::new(), 0.0, 0.0, 0.0);
    for (at, change, job) in edges {
        progress += (at - before) * (f64::from(header.cores.max(1)) / f64::max(threads, 1.0)).min(1.0);
        (threads, before) = (threads + change, at);
        job.into_iter().for_each(|job| *alone.entry(job).or_default() -= change * progress);
    }
    let all: f64 = alone.values().sum();
    let share = if header.wall_clock || all == 0.0 { 1.0 } else { (most / all).min(1.0) };
    let addons: BTreeSet<_> =
        timeline.tasks.iter().filter(|task| task.kind == Kind::Addon).map(|task| task.name).collect();
    for (job, ms) in alone {
        let step = &mut steps[job];
        match share < 0.5 && addons.contains(&step.name) {
            true => step.link = Link::PoolWait,
            false => step.wait = (ms * share).max(0.0),
        }
    }
    all * share
}
