//! How much each parameter of a grid, and each pair of them, moves a measure.

use std::collections::BTreeMap;

use super::factors::{Factors, confounded, linked};
use crate::study::factor::{Factor, caption, groups};
use crate::study::mark::Mark;
use crate::study::page::Block;
use crate::study::statistics::rounded;

/// Columns whose squared Cramér's V is higher move together: either could take the other's credit.
const MOST_ASSOCIATION: f64 = 0.1;
/// A parameter with a new value at most points is cut into ranges, each of which meets each range of another at
/// about so many points. Otherwise it would explain everything.
const POINTS_PER_CELL: f64 = 10.0;

/// The effects on a measure, the largest first.
#[derive(Default)]
pub(super) struct Ranking {
    rows: Vec<Effect>,
    /// How to read them, or why there are none.
    notes: Vec<String>,
}

/// A parameter, or two with `×` between them; its share of the variance; its lowest sure mean; and its highest.
type Effect = [String; 4];

impl Ranking {
    pub fn blocks(self) -> Vec<Block> {
        let header = ["parameter", "share of the variance", "lowest mean", "highest mean"].map(String::from);
        let method = "The parameters, ranked by their effect. Each mean is over all values of the others.";
        let mut blocks = Vec::new();
        if self.rows.len() > 1 {
            let rows = [header].into_iter().chain(self.rows).map(Vec::from).collect();
            blocks.extend([Block::Text(method.into()), Block::Table { rows, figures: 1 }]);
        } else if !self.rows.is_empty() {
            return blocks;
        }
        blocks.extend(self.notes.into_iter().map(Block::Text));
        blocks
    }
}

/// There is a mark for each point.
pub(super) fn ranked(factors: &Factors, marks: &[Mark]) -> Ranking {
    let (points, values): (Vec<usize>, Vec<f64>) =
        marks.iter().enumerate().filter_map(|(point, mark)| Some((point, mark.value?))).unzip();
    let coarse: Vec<Factor> =
        factors.parameters.iter().map(|own| in_ranges(own, factors.parameters.len())).collect();
    let varied = coarse.iter().filter(|factor| factor.varies_within(&[], &points));
    let apart = linked(varied.collect(), |a, b| association(a, b, &points) > MOST_ASSOCIATION);
    let mut ranking = Ranking::default();
    for group in apart.iter().filter(|group| group.len() > 1) {
        let outcome = if apart.len() > 1 { "They are ranked as one" } else { "They are not ranked" };
        ranking.notes.push(format!("T{}. {outcome}.", &confounded(group)[1..]));
    }
    if matches!(&apart[..], [only] if only.len() > 1) || values.iter().all(|value| *value == values[0]) {
        return ranking;
    }

    let joined: Vec<Factor> = apart.iter().map(|group| Factor::joined(group, &factors.units)).collect();
    let mut terms: Vec<Vec<&Factor>> = joined.iter().map(|factor| vec![factor]).collect();
    for (n, a) in joined.iter().enumerate() {
        terms.extend(joined[n + 1..].iter().map(|b| vec![a, b]));
    }
    // Each term is credited only with what those before it left, so the shares cannot add up to more than all.
    let mut left: Vec<f64> = marks.iter().map(|mark| mark.value.unwrap_or_default()).collect();
    take_means(&mut left, std::slice::from_ref(&points));
    let total: f64 = points.iter().map(|point| left[*point] * left[*point]).sum();
    let mut shares: Vec<(f64, Effect)> = Vec::new();
    for term in &terms {
        let cells = groups(term, &points);
        let share = take_means(&mut left, &cells) / total;
        if term.len() == 1 || share >= 0.005 {
            shares.push((share, effect(term, share, &cells, marks, factors)));
        }
    }
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rest = (100.0 - 100.0 * shares.iter().map(|(share, _)| share).sum::<f64>()).round();
    ranking.rows = shares.into_iter().map(|(_, effect)| effect).collect();

    let mut note = |holds: bool, text: &str| ranking.notes.extend(holds.then(|| text.to_owned()));
    note(
        ranking.rows.len() > joined.len(),
        "A row with × is an interaction: the effect of one of the two depends on the value of the other.",
    );
    note(rest >= 1.0, &format!("The other {rest}% is noise, or takes three or more parameters together."));
    note(
        !points.iter().all(|point| marks[*point].is_sure()),
        "Some figures are lower bounds or lack runs, so the shares are uncertain. No such figure is named as lowest.",
    );
    ranking
}

/// Subtracts from each of `values` the mean of its cell, and gives the sum of squares that this takes away.
fn take_means(values: &mut [f64], cells: &[Vec<usize>]) -> f64 {
    let take = |cell: &Vec<usize>| {
        let mean = cell.iter().map(|point| values[*point]).sum::<f64>() / cell.len() as f64;
        cell.iter().for_each(|point| values[*point] -= mean);
        mean * mean * cell.len() as f64
    };
    cells.iter().map(take).sum()
}

fn effect(term: &[&Factor], share: f64, cells: &[Vec<usize>], marks: &[Mark], factors: &Factors) -> Effect {
    let mean = |cell: &Vec<usize>| (cell[0], Mark::mean(cell.iter().map(|point| marks[*point]), false));
    let mut means: Vec<(usize, Mark)> = cells.iter().map(mean).collect();
    means.sort_by(|a, b| a.1.value.unwrap_or_default().total_cmp(&b.1.value.unwrap_or_default()));
    let named = |(point, mark): &(usize, Mark)| {
        let sign = if mark.lower_bound { "≥ " } else { "" };
        let place = match term {
            [only] => only.level(only.level_at[*point]),
            _ => caption(term, *point, &factors.units, false),
        };
        format!("{sign}{} at {place}", rounded(mark.value.unwrap_or_default(), 4))
    };
    [
        term.iter().map(|factor| factor.name.as_str()).collect::<Vec<_>>().join(" × "),
        format!("{:.0}%", share * 100.0),
        means.iter().find(|(_, mark)| mark.is_sure()).map(named).unwrap_or_default(),
        means.last().map(named).unwrap_or_default(),
    ]
}

/// `factor` with its values gathered into a few ranges, if it is one of several and has a new one at most points.
fn in_ranges(factor: &Factor, among: usize) -> Factor {
    let (count, points) = (factor.count(), factor.level_at.len());
    if among == 1 || !factor.is_numeric() || count * 2 <= points {
        return factor.clone();
    }
    let length = count.div_ceil(((points as f64 / POINTS_PER_CELL).sqrt() as usize).clamp(2, 10));
    let range = |first: usize| match (first + length).min(count) - 1 {
        last if last > first => format!("{} to {}", factor.level(first), factor.level(last)),
        _ => factor.level(first),
    };
    let ranges: Vec<String> = (0..count).step_by(length).map(range).collect();
    Factor::of_words(
        &factor.name,
        factor.level_at.iter().map(|level| ranges[level / length].as_str()),
        str::to_owned,
    )
}

/// The square of Cramér's V among `points`: 0 if each value of one meets those of the other evenly, and 1 if one
/// follows from the other.
fn association(a: &Factor, b: &Factor, points: &[usize]) -> f64 {
    let (mut of_a, mut of_b, mut of_both) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for (a, b) in points.iter().map(|point| (a.level_at[*point], b.level_at[*point])) {
        *of_a.entry(a).or_insert(0.0) += 1.0;
        *of_b.entry(b).or_insert(0.0) += 1.0;
        *of_both.entry((a, b)).or_insert(0.0) += 1.0;
    }
    let sum: f64 = of_both.iter().map(|((a, b), both)| both * both / (of_a[a] * of_b[b])).sum();
    (sum - 1.0) / (of_a.len().min(of_b.len()) - 1) as f64
}
