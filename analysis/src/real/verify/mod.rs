//! Holds the model against a real runtime, on one scenario.

mod charts;
mod metrics;
mod order;
mod seeds;
mod trial;
mod verification;

pub use metrics::{Metric, Spread, error_ratio, median};
pub use order::{Order, Seen};
pub use seeds::SEEDS;
pub use trial::{Options, Trial};
pub use verification::Verification;
