//! A priority queue for timers. With many pending, sifting one heap would be a quarter of a task's
//! cost, so those of the near future wait unsorted, in a ring of short days, until their day comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const DAYS: usize = 1024;
/// A heap of up to this many is as fast, and saves a short run from setting up the ring.
const FEW: usize = 32;

/// Gives the least entry first. An entry's bits from `DAY_SHIFT` up are its day.
#[derive(Default)]
pub(crate) struct Calendar<const DAY_SHIFT: u32> {
    /// The latest day to leave the ring, with its least entry last.
    page: Vec<i128>,
    /// It holds only days after `today`.
    ring: Vec<Vec<i128>>,
    /// A bit for each day of the ring that has entries.
    filled: [u64; DAYS / 64],
    in_ring: usize,
    today: i64,
    /// What the ring could not take.
    heap: BinaryHeap<Reverse<i128>>,
}

impl<const DAY_SHIFT: u32> Calendar<DAY_SHIFT> {
    pub fn len(&self) -> usize {
        self.page.len() + self.in_ring + self.heap.len()
    }

    pub fn push(&mut self, entry: i128) {
        let day = (entry >> DAY_SHIFT) as i64;
        if self.len() < FEW || !(1..DAYS as i64).contains(&(day - self.today)) {
            return self.heap.push(Reverse(entry));
        }
        if self.ring.is_empty() {
            self.ring.resize(DAYS, Vec::new());
        }
        let place = day as usize % DAYS;
        self.ring[place].push(entry);
        self.filled[place / 64] |= 1 << (place % 64);
        self.in_ring += 1;
    }

    pub fn first(&mut self) -> Option<i128> {
        if self.page.is_empty() && self.in_ring > 0 {
            self.turn_page();
        }
        match (self.page.last(), self.heap.peek()) {
            (Some(&paged), Some(&Reverse(other))) => Some(paged.min(other)),
            (paged, other) => paged.copied().or(other.map(|other| other.0)),
        }
    }

    pub fn pop(&mut self) {
        let Some(first) = self.first() else { return };
        if self.page.pop_if(|paged| *paged == first).is_none() {
            self.heap.pop();
            self.today = self.today.max((first >> DAY_SHIFT) as i64);
        }
    }

    /// Takes the ring's next day.
    fn turn_page(&mut self) {
        let place = loop {
            let next = (self.today + 1) as usize % DAYS;
            let ahead = self.filled[next / 64] >> (next % 64);
            if ahead != 0 {
                self.today += 1 + i64::from(ahead.trailing_zeros());
                break self.today as usize % DAYS;
            }
            self.today += 64 - next as i64 % 64;
        };
        self.page.shrink_to(2 * FEW);
        std::mem::swap(&mut self.page, &mut self.ring[place]);
        self.filled[place / 64] &= !(1 << (place % 64));
        self.in_ring -= self.page.len();
        if self.page.len() > 1 {
            self.page.sort_unstable();
            self.page.reverse();
        }
    }

    pub fn retain(&mut self, keep: impl Fn(i128) -> bool) {
        self.heap.retain(|Reverse(entry)| keep(*entry));
        self.page.retain(|entry| keep(*entry));
        for (word, bits) in self.filled.iter_mut().enumerate().filter(|(_, bits)| **bits != 0) {
            for (bit, day) in self.ring[word * 64..][..64].iter_mut().enumerate() {
                self.in_ring -= day.extract_if(.., |entry| !keep(*entry)).count();
                *bits &= !(u64::from(day.is_empty()) << bit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn entries_come_in_order(steps in prop::collection::vec((0..500, 0..200_000_000i128), 1..4000)) {
            let (mut calendar, mut sorted, mut now) = (Calendar::<81>::default(), BTreeSet::<i128>::new(), 0);
            for (number, (action, delay)) in steps.into_iter().enumerate() {
                if action == 0 {
                    calendar.retain(|entry| entry % 3 != 0);
                    sorted.retain(|entry| entry % 3 != 0);
                } else if action < 100 {
                    prop_assert_eq!(calendar.first(), sorted.first().copied());
                } else if action < 280 {
                    calendar.pop();
                    now = sorted.pop_first().map_or(now, |entry| entry >> 64);
                } else {
                    let entry = (now + (delay >> (action % 3 * 6))) << 64 | number as i128;
                    calendar.push(entry);
                    sorted.insert(entry);
                }
                prop_assert_eq!(calendar.len(), sorted.len());
            }
            prop_assert!(sorted.into_iter().all(|entry| (calendar.first(), calendar.pop()).0 == Some(entry)));
        }
    }
}
