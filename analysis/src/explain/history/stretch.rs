//! Where on the timeline each thing that took time belongs.

use loopsim_core::{Source, Time};

use super::load::{Activity, MICROTASKS, MISSED_TICKS, Track, colour_of};
use crate::explain::entry::{Entry, Piece, PieceKind, Task};

/// A bar on a lane of the timeline.
pub(crate) struct Stretch {
    pub(crate) track: Track,
    pub(crate) colour: usize,
    pub(crate) start: Time,
    pub(crate) end: Time,
}

impl Stretch {
    /// Calls `visit` with each stretch that `entry` puts on the timeline.
    #[inline]
    pub(crate) fn each_of(entry: &Entry, mut visit: impl FnMut(Stretch)) {
        if let Entry::Piece(Piece { kind: PieceKind::Microtasks { thread, .. }, start, end, .. }) = *entry
            && end > start
        {
            visit(Stretch {
                track: Track::of_loop(thread, Activity::Running),
                colour: MICROTASKS,
                start,
                end,
            });
        }
        let mut visit =
            |track, source, start, end| visit(Stretch { track, colour: colour_of(source), start, end });
        match *entry {
            Entry::Task(Task { info, start, end, ran }) => {
                if ran {
                    visit(Track::of_loop(info.thread, Activity::Running), info.source, start, end);
                }
                if start > info.due {
                    visit(Track::of_loop(info.thread, Activity::Waiting), info.source, info.due, start);
                }
                if matches!(info.source, Source::Timer | Source::NestedTimer) && info.ready <= start {
                    visit(Track::Timers, info.source, info.ready, info.ready);
                }
            }
            Entry::Piece(Piece { kind: PieceKind::Pool(_), start, end, .. }) => {
                visit(Track::Pool, Source::Io, start, end);
            }
            Entry::Piece(Piece { kind: PieceKind::Connection(_), start, end, .. }) => {
                visit(Track::Network, Source::Networking, start, end);
            }
            Entry::Piece(_) => {}
        }
    }

    pub(crate) fn of_tick(tick: Time, missed: bool) -> Stretch {
        let colour = if missed { MISSED_TICKS } else { colour_of(Source::Rendering) };
        Stretch { track: Track::Display, colour, start: tick, end: tick }
    }
}
