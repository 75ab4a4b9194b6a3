//! Results that are asked for again and again. A capacity is the same for every rate and seed, and loading a
//! recording, replaying it and its forecast all need it.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use loopsim_core::Summary;

/// More than the fixes that a forecast tries.
const KEPT: usize = 128;

#[derive(Debug, Default)]
pub struct Measured(Mutex<VecDeque<(String, Summary)>>);

impl Measured {
    /// `key` is all that decides the result. A failure is not kept, since it may be an interruption.
    pub(super) fn get_or_measure(
        &self,
        key: String,
        measure: impl FnOnce() -> Option<Summary>,
    ) -> Option<Summary> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = kept().iter().find(|(known, _)| *known == key) {
            return Some(*known);
        }
        let (result, mut kept) = (measure()?, kept());
        kept.push_front((key, result));
        kept.truncate(KEPT);
        Some(result)
    }
}

/// A copy of a recording is made to be changed.
impl Clone for Measured {
    fn clone(&self) -> Measured {
        Measured::default()
    }
}
