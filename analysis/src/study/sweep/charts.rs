//! The charts that suit a grid: lines with bands, a series per host, a heatmap for two parameters.

use super::effects::Factor;
use super::manifest::Manifest;
use crate::charts::{Axis, Chart, Series};
use crate::scenario::settings::{HOST, LABEL};
use crate::study::measure::Measure;
use crate::study::plot::{axis_for, banded};
use crate::study::statistics::Estimate;

/// More lines than this cannot be told apart.
const MOST_SERIES: usize = 8;

/// The charts of one measure, each with a name for its file. `values` are by point.
pub(super) fn draw(
    manifest: &Manifest,
    factors: &[Factor],
    measure: &Measure,
    values: &[(usize, Estimate)],
) -> Vec<(String, Chart)> {
    let stem = measure.to_string();
    let subject = Subject { manifest, factors, measure, values };
    let mut order: Vec<&Factor> = factors.iter().collect();
    order.sort_by_key(|factor| {
        (factor.numbers.is_none(), factor.name == HOST, std::cmp::Reverse(factor.levels.len()))
    });

    let fills_a_grid = |x: &Factor, y: &Factor| x.levels.len() * y.levels.len() <= 2 * manifest.points.len();
    let label = manifest
        .columns
        .iter()
        .position(|column| column == LABEL)
        .map(|column| Factor::new(manifest, column));
    let label = label.filter(|label| label.levels.len() == manifest.points.len());
    match (&order[..], label) {
        ([], _) => vec![(stem, subject.lone())],
        // Named cases, each with its own mix of values.
        ([x, y, ..], Some(label)) if !fills_a_grid(x, y) || manifest.points.len() == 2 => {
            vec![(stem, subject.lines(&label, &[]))]
        }
        ([x, others @ ..], _) => {
            let mut charts = vec![(stem.clone(), subject.lines(x, others))];
            if let Some(y) = others.first().filter(|y| y.name != HOST && fills_a_grid(x, y)) {
                charts.push((stem + "-heatmap", subject.heatmap(x, y)));
            }
            charts
        }
    }
}

struct Subject<'a> {
    manifest: &'a Manifest,
    factors: &'a [Factor<'a>],
    measure: &'a Measure,
    values: &'a [(usize, Estimate)],
}

impl Subject<'_> {
    fn lone(&self) -> Chart {
        let x = Axis::categories("", vec![self.manifest.scenario.name.clone()]);
        let series = banded("", self.values.iter().map(|(_, estimate)| (0.0, *estimate)));
        Chart::scatter(self.measure.to_string(), x, Axis::new(self.measure.with_unit()), vec![series])
            .with_subtitle(self.subtitle(&[], false))
    }

    fn lines(&self, x: &Factor, others: &[&Factor]) -> Chart {
        let mut split: Vec<&Factor> = Vec::new();
        for factor in
            others.iter().filter(|f| f.name == HOST).chain(others.iter().filter(|f| f.name != HOST).rev())
        {
            if split.iter().chain([factor]).map(|factor| factor.levels.len()).product::<usize>()
                <= MOST_SERIES
            {
                split.push(factor);
            }
        }
        let shown: Vec<&Factor> = split.iter().copied().chain([x]).collect();
        let (cells, averaged) = self.pooled(&shown);
        let name = |levels: &[usize]| {
            let names = split.iter().zip(levels).map(|(factor, level)| match factor.name {
                HOST => factor.levels[*level].to_owned(),
                name => format!("{name}={}", factor.levels[*level]),
            });
            names.collect::<Vec<_>>().join(", ")
        };
        let place = |level: usize| x.numbers.as_ref().map_or(level as f64, |numbers| numbers[level]);
        let lines = cells.chunk_by(|a, b| a.0[..split.len()] == b.0[..split.len()]);
        let series: Vec<Series> = lines
            .map(|line| {
                banded(
                    name(&line[0].0),
                    line.iter().map(|(levels, value)| (place(levels[split.len()]), *value)),
                )
            })
            .collect();
        let title = format!("{} by {}", self.measure, x.name);
        let y = axis_for(self.measure.with_unit(), cells.iter().map(|(_, estimate)| estimate.mean));
        match &x.numbers {
            Some(numbers) => {
                Chart::lines(title, axis_for(x.name.to_owned(), numbers.iter().copied()), y, series)
            }
            None => Chart::scatter(title, categories(x), y, series),
        }
        .with_subtitle(self.subtitle(&shown, averaged))
    }

    fn heatmap(&self, x: &Factor, y: &Factor) -> Chart {
        let (cells, averaged) = self.pooled(&[x, y]);
        let mut rows = vec![Vec::new(); y.levels.len()];
        for (levels, estimate) in cells {
            rows[levels[1]].push(crate::charts::Point::new(levels[0] as f64, estimate.mean));
        }
        let title = format!("{} by {} and {}", self.measure, x.name, y.name);
        let chart =
            Chart::heatmap(title, categories(x), categories(y), Axis::auto(self.measure.with_unit()), rows);
        chart.with_subtitle(if averaged {
            self.subtitle(&[x, y], true)
        } else {
            self.manifest.scenario.name.clone()
        })
    }

    /// An estimate for each mix of the `shown` factors' levels, and whether any is a mean of several points.
    fn pooled(&self, shown: &[&Factor]) -> (Vec<(Vec<usize>, Estimate)>, bool) {
        let levels = |point: usize| shown.iter().map(move |factor| factor.level_at[point]);
        let mut sorted: Vec<&(usize, Estimate)> = self.values.iter().collect();
        sorted.sort_by(|a, b| levels(a.0).cmp(levels(b.0)));
        // Different points are not replications, so their mean has no interval.
        let pool = |points: &[&(usize, Estimate)]| match points {
            [(_, only)] => *only,
            _ => Estimate {
                mean: points.iter().map(|(_, at)| at.mean).sum::<f64>() / points.len() as f64,
                margin: None,
                runs: points.iter().map(|(_, at)| at.runs).sum(),
                lower_bound: points.iter().any(|(_, at)| at.lower_bound),
            },
        };
        let groups = sorted.chunk_by(|a, b| levels(a.0).eq(levels(b.0)));
        let cells: Vec<_> = groups.map(|points| (levels(points[0].0).collect(), pool(points))).collect();
        let averaged = cells.len() < self.values.len();
        (cells, averaged)
    }

    fn subtitle(&self, shown: &[&Factor], averaged: bool) -> String {
        let hidden = self
            .factors
            .iter()
            .map(|factor| factor.name)
            .filter(|name| shown.iter().all(|f| f.name != *name));
        let hidden = hidden.collect::<Vec<_>>().join(", ");
        let method = match averaged {
            true if hidden.is_empty() => "points with the same values are averaged".to_owned(),
            true => format!("averaged over {hidden}"),
            false if self.manifest.reps > 1 => "means over replications, with 95% intervals".to_owned(),
            false => "one run per point; --reps adds 95% intervals".to_owned(),
        };
        format!("{}: {method}", self.manifest.scenario.name)
    }
}

fn categories(factor: &Factor) -> Axis {
    Axis::categories(factor.name, factor.levels.iter().map(|level| (*level).to_owned()).collect())
}
