//! What is kept of a run for its pictures: its beginning in full, its worst tasks, and an outline of
//! the whole. Memory does not grow with the length of the run.

mod excerpts;
mod kept;
mod load;
mod notable;
mod samples;
mod stretch;
mod timeline;

pub(crate) use excerpts::{Excerpt, Excerpts};
pub(crate) use kept::{Head, History, Mark};
pub(crate) use load::{Activity, Track, colour_of};
pub(crate) use samples::{Drifts, Measured};
