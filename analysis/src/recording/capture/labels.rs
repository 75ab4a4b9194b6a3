//! Gives the trees few labels, which can stand in a parameter's name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::forest::{Cause, Forest, Tree};

/// So many different words at one place of a path are values: directly below the root, and further down.
const MOST_WORDS: [usize; 2] = [30, 8];
const MOST_ROUTES: usize = 40;
const MOST_FUNCTIONS: usize = 20;
pub(super) const BACKGROUND: &str = "background";

pub(super) fn name_trees(forest: &mut Forest) {
    for tree in &mut forest.trees {
        tree.label = match tree.cause {
            Cause::Timer { delay, .. } if tree.label.is_empty() => format!("{delay} ms timer"),
            _ if tree.is_unanswered() => "unanswered requests".to_owned(),
            _ if tree.label.is_empty() => BACKGROUND.to_owned(),
            _ => tree.label.replace(|letter: char| "=,[]".contains(letter) || letter.is_control(), "_"),
        };
    }
    fold_words(forest);
    keep_costliest(forest, |tree| tree.served().is_some(), MOST_ROUTES, "other routes");
    keep_costliest(forest, |tree| tree.served().is_none(), MOST_FUNCTIONS, BACKGROUND);
}

/// The recorder has folded what looks like an id. This folds words, such as names, of which there are many.
fn fold_words(forest: &mut Forest) {
    let mut paths: Vec<_> =
        forest.trees.iter_mut().filter(|tree| tree.served().is_some_and(|one| !one.is_template)).collect();
    for depth in 1..=paths.iter().map(|tree| tree.label.matches('/').count()).max().unwrap_or(0) {
        let mut counts: BTreeMap<String, BTreeMap<String, usize>> = BTreeMap::new();
        let split = |label: &str| {
            let mut parts: Vec<_> = label.split('/').map(str::to_owned).collect();
            (parts.len() > depth).then(|| (parts.drain(..depth).collect::<Vec<_>>().join("/"), parts))
        };
        for (above, rest) in paths.iter().filter_map(|tree| split(&tree.label)) {
            *counts.entry(above).or_default().entry(rest[0].clone()).or_default() += 1;
        }
        for tree in &mut paths {
            let Some((above, mut rest)) = split(&tree.label) else { continue };
            let words = &counts[&above];
            // A word with far more than its even part of the traffic is a route beside the values.
            let stands_out = words[&rest[0]] * words.len() > 5 * words.values().sum::<usize>();
            if words.len() > MOST_WORDS[usize::from(depth > 1)] && !stands_out {
                rest[0] = ":id".to_owned();
                tree.label = format!("{above}/{}", rest.join("/"));
            }
        }
    }
}

fn keep_costliest(forest: &mut Forest, is_meant: fn(&Tree) -> bool, most: usize, rest: &str) {
    let mut costs: BTreeMap<String, f64> = BTreeMap::new();
    for tree in forest.trees.iter().filter(|tree| is_meant(tree)) {
        *costs.entry(tree.label.clone()).or_default() += forest.cost(tree);
    }
    let mut ranked: Vec<_> =
        costs.iter().map(|(label, cost)| (Reverse((cost * 1000.0) as u64), label)).collect();
    ranked.sort();
    let kept: Vec<_> = ranked.into_iter().take(most).map(|(_, label)| label).collect();
    for tree in forest.trees.iter_mut().filter(|tree| is_meant(tree) && !kept.contains(&&tree.label)) {
        tree.label = rest.to_owned();
    }
}
