//! All chance: the script's random streams and the host's choices.

mod choice;
mod distribution;
mod stream;

pub(crate) use choice::Chooser;
pub use choice::{Baseline, Choice, Purpose, Replay};
pub use distribution::Distribution;
pub(crate) use stream::{Family, Stream};
