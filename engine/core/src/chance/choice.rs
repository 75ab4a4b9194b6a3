//! The one interface for the host's choices, driven by a seed, an exploration or a replay.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Family, Stream};
use crate::Time;
use crate::task::named_enum;

named_enum! {
    /// What a choice of the host is about.
    Purpose {
        ClockPhase "clock",
        DisplayPhase "display",
        Wake "wake",
        Pool "pool",
        Network "network",
        Input "input",
        Frame "frame",
        Worker "worker",
        Queue "queue",
        Timer "timer",
    }
}

/// One choice that the host made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What it is about.
    pub purpose: Purpose,
    /// How many choices of this purpose came before.
    pub nth: u32,
    /// The option taken, below `options`.
    pub taken: u32,
    /// How many there were: queues, or [`Choice::STEPS`] across a range of time.
    pub options: u32,
    /// The short end of the range of time; zero for a pick of a queue.
    pub least: Time,
    /// Its long end.
    pub most: Time,
}

impl Choice {
    /// A range of time is cut into this many options, which makes one of the clock's phase a nanosecond.
    pub const STEPS: u32 = 1_000_000;

    /// The time that the option taken stands for.
    pub fn time(&self) -> Time {
        self.least + (self.most - self.least).scaled(f64::from(self.taken) / f64::from(Choice::STEPS))
    }
}

/// What the host chooses where a [`Replay`] does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Baseline {
    /// The middle of each range, and the oldest task.
    Typical,
    /// The short end of each range.
    Fast,
    /// The long end of each range.
    Slow,
    /// What this seed draws.
    Seeded(u64),
}

/// A way for the host's choices to go, written as a token such as `typical,clock0:630000`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Replay {
    baseline: Baseline,
    overrides: BTreeMap<(Purpose, u32), u32>,
}

#[doc(hidden)]
impl Replay {
    pub fn new(baseline: Baseline) -> Replay {
        Replay { baseline, overrides: BTreeMap::new() }
    }

    /// The same, but taking `option` at `choice`.
    pub fn with(&self, choice: &Choice, option: u32) -> Replay {
        let mut changed = self.clone();
        changed.overrides.insert((choice.purpose, choice.nth), option);
        changed
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.baseline {
            Baseline::Typical => out.write_str("typical")?,
            Baseline::Fast => out.write_str("fast")?,
            Baseline::Slow => out.write_str("slow")?,
            Baseline::Seeded(seed) => write!(out, "seed{seed}")?,
        }
        let mut overrides = self.overrides.iter();
        overrides.try_for_each(|((purpose, nth), option)| write!(out, ",{}{nth}:{option}", purpose.name()))
    }
}

impl FromStr for Replay {
    type Err = String;

    fn from_str(token: &str) -> Result<Replay, String> {
        let bad = |part: &str| {
            format!("`{part}` does not belong in a replay token; copy one from `loopsim explore`")
        };
        let mut parts = token.trim().split(',');
        let baseline = match parts.next().unwrap_or_default() {
            "typical" => Baseline::Typical,
            "fast" => Baseline::Fast,
            "slow" => Baseline::Slow,
            other => {
                Baseline::Seeded(other.strip_prefix("seed").and_then(|n| n.parse().ok()).ok_or(bad(other))?)
            }
        };
        let overrides = parts.map(|part| parse_override(part).ok_or_else(|| bad(part)));
        Ok(Replay { baseline, overrides: overrides.collect::<Result<_, _>>()? })
    }
}

fn parse_override(part: &str) -> Option<((Purpose, u32), u32)> {
    let (choice, option) = part.split_once(':')?;
    let (purpose, nth) = choice.split_at(choice.find(|letter: char| letter.is_ascii_digit())?);
    Some(((Purpose::parse(purpose).ok()?, nth.parse().ok()?), option.parse().ok()?))
}

/// Makes the choices of one run, from one stream per purpose.
pub(crate) struct Chooser {
    replay: Replay,
    streams: Vec<(Stream, u32)>,
}

impl Chooser {
    pub fn new(seed: u64, replay: Option<Replay>) -> Chooser {
        let replay = replay.unwrap_or(Replay::new(Baseline::Seeded(seed)));
        let seed = if let Baseline::Seeded(seed) = replay.baseline { seed } else { 0 };
        let streams =
            Purpose::ALL.iter().map(|purpose| (Stream::new(seed, Family::Host, *purpose as u64, 0), 0));
        Chooser { replay, streams: streams.collect() }
    }

    pub fn choose(&mut self, purpose: Purpose, options: u32, least: Time, most: Time) -> Choice {
        let (stream, made) = &mut self.streams[purpose as usize];
        let nth = std::mem::replace(made, made.wrapping_add(1));
        let usual = match self.replay.baseline {
            Baseline::Seeded(_) => (stream.fraction() * f64::from(options)) as u32,
            _ if matches!(purpose, Purpose::Queue | Purpose::Timer) => 0,
            Baseline::Typical => options / 2,
            Baseline::Fast => 0,
            Baseline::Slow => options - 1,
        };
        let taken =
            self.replay.overrides.get(&(purpose, nth)).map_or(usual, |option| *option.min(&(options - 1)));
        Choice { purpose, nth, taken, options, least, most }
    }
}
