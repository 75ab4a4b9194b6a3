//! Splits the wait of one task into what it waited behind.

mod account;
mod delay;
mod explainer;
mod part;

pub(crate) use account::{Reason, Share, Wait, wait_in};
pub use delay::Delay;
pub(crate) use explainer::{Explained, Explainer};
pub use part::Part;
pub(crate) use part::{in_ms, mention};
