//! The columns of a grid as factors, and how much each of them moves a metric.

use std::collections::HashMap;

use super::manifest::Manifest;
use crate::scenario::settings::{LABEL, SEED};

/// A column that takes more than one value.
pub(super) struct Factor<'a> {
    pub name: &'a str,
    /// Its distinct values: numbers in rising order, anything else as it first comes.
    pub levels: Vec<&'a str>,
    /// The levels as numbers, if all are.
    pub numbers: Option<Vec<f64>>,
    /// For each point, an index into `levels`.
    pub level_at: Vec<usize>,
}

/// The parameters that vary or, if there are none, the label or the seed.
pub(super) fn factors(manifest: &Manifest) -> Vec<Factor<'_>> {
    let varied = (0..manifest.columns.len()).map(|column| Factor::new(manifest, column));
    let (names, parameters): (Vec<_>, Vec<_>) = varied
        .filter(|factor| factor.levels.len() > 1)
        .partition(|factor| [LABEL, SEED].contains(&factor.name));
    if parameters.is_empty() { names.into_iter().take(1).collect() } else { parameters }
}

impl<'a> Factor<'a> {
    pub fn new(manifest: &'a Manifest, column: usize) -> Factor<'a> {
        let values = || manifest.points.iter().map(|point| point[column].as_str());
        let mut index = HashMap::new();
        let mut levels: Vec<&str> = values().filter(|value| index.insert(*value, 0).is_none()).collect();
        let number = |level: &str| level.parse::<f64>().ok().filter(|number| number.is_finite());
        let numbered: Option<Vec<(f64, &str)>> =
            levels.iter().map(|level| Some((number(level)?, *level))).collect();
        let numbers = numbered.map(|mut numbered| {
            numbered.sort_by(|a, b| a.0.total_cmp(&b.0));
            levels = numbered.iter().map(|(_, level)| *level).collect();
            numbered.into_iter().map(|(number, _)| number).collect()
        });
        index.extend(levels.iter().copied().zip(0..));
        Factor {
            name: &manifest.columns[column],
            level_at: values().map(|value| index[value]).collect(),
            levels,
            numbers,
        }
    }
}

/// A factor's main effect: what it does to a metric, averaged over the other factors.
pub(super) struct Effect<'a> {
    pub factor: &'a str,
    /// The share of the variance between points that it explains.
    pub share: f64,
    /// The level with the lowest mean, and that mean.
    pub lowest: (String, f64),
    pub highest: (String, f64),
}

/// The effects on `values`, which are points and their means, the largest first.
pub(super) fn ranked<'a>(factors: &[Factor<'a>], values: &[(usize, f64)]) -> Vec<Effect<'a>> {
    // With a level for nearly every point, as in a random design, any factor would explain everything.
    let most_groups = if factors.len() > 1 { (values.len() / 2).clamp(2, 10) } else { usize::MAX };
    let mut effects: Vec<_> =
        factors.iter().filter_map(|factor| effect(factor, values, most_groups)).collect();
    effects.sort_by(|a, b| b.share.total_cmp(&a.share));
    effects
}

fn effect<'a>(factor: &Factor<'a>, values: &[(usize, f64)], most_groups: usize) -> Option<Effect<'a>> {
    let pooled = factor.numbers.is_some() && factor.levels.len() * 2 > values.len();
    let per_group = if pooled { factor.levels.len().div_ceil(most_groups) } else { 1 };
    let mut groups = vec![(0.0, 0.0); factor.levels.len().div_ceil(per_group)];
    for (point, value) in values {
        let (count, sum) = &mut groups[factor.level_at[*point] / per_group];
        (*count, *sum) = (*count + 1.0, *sum + value);
    }
    let overall = values.iter().map(|(_, value)| value).sum::<f64>() / values.len() as f64;
    let square = |value: f64| (value - overall) * (value - overall);
    let total: f64 = values.iter().map(|(_, value)| square(*value)).sum();
    let filled = || groups.iter().zip(factor.levels.chunks(per_group)).filter(|((count, _), _)| *count > 0.0);
    let between: f64 = filled().map(|((count, sum), _)| count * square(sum / count)).sum();
    let means = || filled().map(|((count, sum), levels)| (levels, sum / count));
    let named = |(levels, mean): (&[&str], f64)| match levels {
        [first, .., last] => (format!("{first} to {last}"), mean),
        _ => (levels.concat(), mean),
    };
    Some(Effect {
        factor: factor.name,
        share: if values.iter().all(|(_, value)| *value == values[0].1) { 0.0 } else { between / total },
        lowest: named(means().min_by(|a, b| a.1.total_cmp(&b.1))?),
        highest: named(means().max_by(|a, b| a.1.total_cmp(&b.1))?),
    })
}
