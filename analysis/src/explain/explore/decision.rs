//! Says in words where two runs part, and which choice did it.

use loopsim_core::{Choice, Purpose, Source, Time};

use super::path::{Path, Start};

fn in_common(usual: &Path, own: &Path) -> usize {
    usual.starts.iter().zip(&own.starts).take_while(|(a, b)| a.identity == b.identity).count()
}

/// The first task of each that the other does not start at that point.
pub(super) fn parting<'a>(usual: &'a Path, own: &'a Path) -> (Option<&'a Start>, Option<&'a Start>) {
    let common = in_common(usual, own);
    (usual.starts.get(common), own.starts.get(common))
}

pub(super) fn between(usual: &Path, own: &Path) -> String {
    let (instead, ran) = parting(usual, own);
    let effect = match (ran, instead) {
        (Some(ran), Some(instead)) if task(own, ran) == task(usual, instead) => {
            format!("at {}, {} runs before another like it", ran.at, task(own, ran))
        }
        (Some(ran), Some(instead)) => {
            format!("at {}, {} runs before {}", ran.at, task(own, ran), task(usual, instead))
        }
        (Some(ran), None) => format!("at {}, {} runs too", ran.at, task(own, ran)),
        (None, Some(instead)) => format!("{} never runs", task(usual, instead)),
        (None, None) => "the same tasks run, at other times".to_owned(),
    };
    match largest_difference(usual, own, ran.map_or(Time::NEVER, |ran| ran.at)) {
        Some((theirs, mine)) => format!("{effect}: {}", cause(&theirs, &mine)),
        None => effect,
    }
}

fn task(path: &Path, start: &Start) -> String {
    let (site, source) = (&path.sites[start.site], start.source.name());
    match site.line {
        Some(line) if !site.label.starts_with("line ") => format!("`{}` ({source}, line {line})", site.label),
        _ => format!("the {source} task of {}", site.label),
    }
}

/// Among the choices made by `time`, a different pick of a queue, or else the one that differs most.
fn largest_difference(usual: &Path, own: &Path, time: Time) -> Option<(Choice, Choice)> {
    let theirs: std::collections::BTreeMap<_, _> =
        usual.choices.iter().map(|(_, choice)| ((choice.purpose, choice.nth), *choice)).collect();
    // Only timers go by the loop's clock.
    let so_far = [usual, own].map(|path| path.starts.iter().take(in_common(usual, own) + 1));
    let has_timers = so_far.into_iter().flatten().any(|start| start.source == Source::Timer);
    let made = own.choices.iter().take_while(|(at, _)| *at <= time);
    let made = made.filter(|(_, choice)| has_timers || choice.purpose != Purpose::ClockPhase);
    let pairs = made
        .filter_map(|(_, mine)| Some((*theirs.get(&(mine.purpose, mine.nth))?, *mine)))
        .filter(|(theirs, mine)| theirs.taken != mine.taken);
    pairs.max_by_key(|(theirs, mine)| {
        (matches!(mine.purpose, Purpose::Queue | Purpose::Timer), (mine.time() - theirs.time()).nanos().abs())
    })
}

fn cause(theirs: &Choice, mine: &Choice) -> String {
    let what = match mine.purpose {
        Purpose::Queue => return format!("the host picks another of {} runnable queues", mine.options),
        Purpose::Timer if mine.taken == 1 => return "a timer is queued while a task is still running".into(),
        Purpose::Timer => return "a timer is queued only when the running task has ended".into(),
        Purpose::ClockPhase => {
            return format!(
                "the script starts {} into a millisecond of the loop's clock, not {}",
                // The end of the range would be rounded up to a whole millisecond.
                mine.time().min(Time::from_ms(0.99)),
                theirs.time().min(Time::from_ms(0.99))
            );
        }
        Purpose::DisplayPhase => {
            return format!("the script starts {} after a display tick, not {}", mine.time(), theirs.time());
        }
        Purpose::Wake => "waking the thread",
        Purpose::Pool => "waking a pool thread",
        Purpose::Network => "a hop of the network",
        Purpose::Input => "an input event's way to the page",
        Purpose::Frame => "the way from the display's tick to the frame",
        _ => "starting a worker",
    };
    format!("{what} takes {}, not {}", mine.time(), theirs.time())
}
