//! The part of a run to tabulate.

use loopsim_core::Time;

/// The part of a run to tabulate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub(super) from: Time,
    pub(super) to: Time,
    pub(super) max_steps: usize,
}

impl Window {
    /// The first `max_steps` steps between two times, both included.
    pub fn new(from: Time, to: Time, max_steps: usize) -> Window {
        Window { from, to, max_steps }
    }
}
