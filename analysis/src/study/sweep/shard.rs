//! `--shard I/N`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of several equal parts of a sweep, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) index: u32,
    pub(super) of: u32,
}

impl Shard {
    /// A name for its folder, such as `shard-2-of-8`.
    pub fn folder(self) -> String {
        format!("shard-{}-of-{}", self.index, self.of)
    }

    pub(super) fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.index)
    }

    /// Work is dealt out in turn, like cards.
    pub(super) fn owns(self, turn: u64) -> bool {
        turn.checked_rem(self.of.into()).is_some_and(|seat| seat + 1 == u64::from(self.index))
    }

    /// How many of the first `turns` it owns.
    pub(super) fn share_of(self, turns: u64) -> u64 {
        (turns + u64::from(self.of - self.index)) / u64::from(self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
        let shard = numbers.map(|(index, of)| Shard { index, of }).filter(|shard| shard.is_valid());
        shard.ok_or_else(|| "write it as I/N with I from 1 to N, such as 2/8".into())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}
