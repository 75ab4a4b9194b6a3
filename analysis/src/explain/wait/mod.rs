//! Splits the wait of one task into what it waited behind.

mod account;
mod delay;
mod explainer;
mod hidden;
mod part;
mod story;

pub(crate) use account::{Reason, Share, spent, wait_in};
pub use delay::Delay;
pub(crate) use explainer::{Explained, Explainer};
pub(crate) use hidden::Hidden;
pub use part::Part;
pub(crate) use part::in_ms;
pub(crate) use story::{PARTS_SHOWN, Story};
