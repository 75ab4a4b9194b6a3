//! Which of a page's functions are worth naming. Most of those on a stack only pass the time on.

use std::collections::BTreeMap;

use loopsim_replay::page::{Action, Kind, Page, Step};

/// Of a chain of functions that all take about the same time, so many of the innermost are named.
const INNERMOST: usize = 3;
const SAME_TIME: f64 = 0.6;
/// A function that itself takes this share of its time is named in any case.
const OWN_SHARE: f64 = 0.2;
/// Only so many of the costliest are looked at.
const MOST: usize = 100;

/// A function's time with all that it called, and without.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    pub function: usize,
    pub total: f64,
    pub own: f64,
}

/// The time on each stack.
pub(crate) type Times = BTreeMap<usize, f64>;

pub(crate) fn times<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Times {
    let mut times = Times::new();
    for action in steps.into_iter().flat_map(|step| &step.actions) {
        if let Action::Work { stack, ms } = action {
            *times.entry(*stack as usize).or_default() += ms;
        }
    }
    times
}

/// The costliest first, and of equals the outer one.
pub(crate) fn leading(page: &Page, times: &Times) -> Vec<Share> {
    let mut shares = BTreeMap::<usize, Share>::new();
    for (stack, ms) in times {
        for (depth, function) in page.calls(*stack).enumerate() {
            let share = shares.entry(function).or_insert(Share { function, ..Share::default() });
            share.total += ms;
            share.own += if depth == 0 { *ms } else { 0.0 };
        }
    }
    let mut shares: Vec<_> = shares.into_values().filter(|share| share.total > 0.0).collect();
    shares.sort_by(|a, b| b.total.total_cmp(&a.total));
    shares.truncate(MOST);
    let places: BTreeMap<_, _> =
        shares.iter().enumerate().map(|(place, share)| (share.function, place)).collect();
    let mut within = vec![vec![0.0; shares.len()]; shares.len()];
    for (stack, ms) in times {
        let calls: Vec<_> =
            page.calls(*stack).filter_map(|function| places.get(&function).copied()).collect();
        for (depth, inner) in calls
            .iter()
            .enumerate()
            .filter(|(_, inner)| page.functions[shares[**inner].function].kind == Kind::Script)
        {
            calls[depth + 1..].iter().for_each(|outer| within[*outer][*inner] += ms);
        }
    }
    let is_named = |(share, within): &(Share, Vec<f64>)| {
        let alike = within.iter().filter(|ms| **ms >= SAME_TIME * share.total).count();
        let most = if page.functions[share.function].kind == Kind::Anonymous { 1 } else { INNERMOST };
        alike < most || share.own >= OWN_SHARE * share.total
    };
    shares.into_iter().zip(within).filter(is_named).map(|(share, _)| share).collect()
}

/// The script function that takes most of a step.
pub(crate) fn main_function(page: &Page, step: &Step) -> Option<usize> {
    let first = leading(page, &times([step]))
        .into_iter()
        .find(|share| page.functions[share.function].kind.is_script());
    first.filter(|share| 3.0 * share.total >= step.work()).map(|share| share.function)
}
