//! What tells a sweep's points apart, and how that is shared out among a chart's axis, lines and panels.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::manifest::Manifest;
use crate::scenario::settings::{HOST, LABEL, SEED};
use crate::study::factor::{Factor, MOST_LINES, MOST_PANELS, Split, names};
use crate::study::units::Units;

/// More cases than this cannot be named along an axis.
const MOST_CASES: usize = 60;

pub(crate) struct Factors {
    /// The columns that vary, apart from the label and the seed.
    pub parameters: Vec<Factor>,
    /// What charts are drawn by, in the order of their claim to colours. One may stand for several columns.
    pub drawn: Vec<Factor>,
    /// Those that take a new value at nearly every point, together, as in a random design.
    pub scattered: Vec<Factor>,
    seed: Option<Factor>,
    pub points: Vec<usize>,
    pub units: Units,
}

impl Factors {
    pub fn of(manifest: &Manifest) -> Factors {
        let (units, points) = (Units(manifest.units.clone()), (0..manifest.points.len()).collect::<Vec<_>>());
        let columns = (0..manifest.columns.len()).map(|column| factor(manifest, column));
        let mut parameters: Vec<Factor> = columns.filter(|factor| factor.count() > 1).collect();
        let mut take = |name: &str| parameters.extract_if(.., |factor| factor.name == name).next();
        let (label, mut seed) = (take(LABEL), take(SEED));
        let label = label.filter(|label| label.count() <= MOST_CASES);

        let is_unnamed =
            |own: &&Factor| label.as_ref().is_none_or(|label| own.varies_within(&[label], &points));
        let (mut drawn, mut scattered) = (Vec::new(), Vec::new());
        for group in linked(parameters.iter().filter(is_unnamed).collect(), move_together) {
            match Factor::joined(&group, &units) {
                mixes if group.len() > 1 && mixes.count() > MOST_PANELS => {
                    scattered.extend(group.into_iter().cloned())
                }
                factor => drawn.push(factor),
            }
        }
        drawn.extend(label);
        drawn.extend(seed.take_if(|_| drawn.is_empty() && scattered.is_empty()));
        drawn
            .sort_by_key(|own| (own.name != LABEL, own.is_numeric(), own.name == HOST, Reverse(own.count())));
        Factors { parameters, drawn, scattered, seed, points, units }
    }

    /// The numbers with the most values or, if there are only words, the words with the most.
    pub fn x(&self) -> Option<&Factor> {
        self.drawn.iter().min_by_key(|own| (!own.is_numeric(), Reverse(own.count())))
    }

    /// Lines and panels for all that is not on one of the `axes`.
    pub fn split(&self, axes: &[&Factor], most_lines: usize) -> Split<'_> {
        let mut split = Split::new(&self.units);
        for factor in self.drawn.iter().filter(|own| axes.iter().all(|axis| axis.name != own.name)) {
            split.add(factor, &self.points, [most_lines, MOST_PANELS]);
        }
        split.panels.sort_by_key(|factor| factor.count());
        let shown = [axes, &split.lines, &split.panels].concat();
        let others = self.scattered.iter().chain(&self.seed);
        split.pooled.extend(others.filter(|own| own.varies_within(&shown, &self.points)));
        split
    }

    /// What the user should know of the charts and of the ranking by effect.
    pub fn notes(&self) -> Vec<String> {
        let together = linked(self.parameters.iter().collect(), move_together);
        let together = together.iter().filter(|group| group.len() > 1 && self.scattered.is_empty());
        let mut notes: Vec<String> = together.map(|group| confounded(group)).collect();
        let pooled = self.split(self.x().as_slice(), MOST_LINES).pooled;
        if !pooled.is_empty() && self.scattered.is_empty() {
            notes.push(format!(
                "the line charts average over {}; `loopsim plot` with --where draws single values",
                names(&pooled)
            ));
        }
        notes
    }
}

fn factor(manifest: &Manifest, column: usize) -> Factor {
    let (name, cells) =
        (&manifest.columns[column], manifest.points.iter().map(|point| point[column].as_str()));
    let number = |cell: &str| cell.parse().ok().filter(|number: &f64| number.is_finite() && name != LABEL);
    match cells.clone().map(number).collect::<Option<Vec<f64>>>() {
        Some(numbers) => Factor::of_numbers(name, &numbers),
        None => Factor::of_words(name, cells, str::to_owned),
    }
}

/// Whether a line for each value of one, against the other, would have less than two points on average.
fn move_together(a: &Factor, b: &Factor) -> bool {
    let pairs: HashSet<_> = a.level_at.iter().zip(&b.level_at).collect();
    pairs.len() < 2 * a.count().min(b.count())
}

pub(super) fn confounded(group: &[&Factor]) -> String {
    format!("the columns {} move together, so their effects cannot be told apart", names(group))
}

/// `factors` in groups, each with those that it is tied to, directly or through others.
pub(super) fn linked(
    factors: Vec<&Factor>,
    are_tied: impl Fn(&Factor, &Factor) -> bool,
) -> Vec<Vec<&Factor>> {
    let mut groups: Vec<Vec<&Factor>> = Vec::new();
    for factor in factors {
        let tied = groups.extract_if(.., |group| group.iter().any(|other| are_tied(other, factor)));
        let group = tied.flatten().chain([factor]).collect();
        groups.push(group);
    }
    groups
}
