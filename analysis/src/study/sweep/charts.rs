//! The charts of a measure over a grid: lines with bands, a heatmap for two parameters, and panels for the others.

use std::cmp::Reverse;

use super::factors::Factors;
use super::manifest::Manifest;
use crate::charts::{Axis, Chart, Series};
use crate::scenario::settings::HOST;
use crate::study::budget::Budget;
use crate::study::factor::{Factor, MOST_LINES, Split, caption, groups, names};
use crate::study::figures::budget_name;
use crate::study::mark::{Mark, method};
use crate::study::measure::Measure;

/// The charts of one measure, each with a name for its file. There is a mark for each point.
pub(super) fn draw(
    manifest: &Manifest,
    factors: &Factors,
    measure: &Measure,
    marks: &[Mark],
) -> Vec<(String, Chart)> {
    let stem = measure.to_string();
    let subject = Subject { manifest, factors, name: &stem, marks };
    let mut charts = Vec::new();
    if !factors.scattered.is_empty() {
        for (n, x) in factors.scattered.iter().enumerate() {
            charts.push((
                if n == 0 { stem.clone() } else { format!("{stem}-by-{}", x.name) },
                subject.scatter(x),
            ));
        }
    } else if let Some(x) = factors.x() {
        charts.push((stem.clone(), subject.lines(x)));
        let others = factors.drawn.iter().filter(|y| y.name != x.name && y.name != HOST);
        let y = others.min_by_key(|y| (!y.is_numeric(), Reverse(y.count())));
        let fills_a_grid = |y: &&Factor| groups(&[x, y], &factors.points).len() * 2 > x.count() * y.count();
        charts.extend(y.filter(fills_a_grid).map(|y| (format!("{stem}-heatmap"), subject.heatmap(x, y))));
    } else {
        charts.push((stem.clone(), subject.lone()));
    }
    let budgets = || manifest.budgets.iter().filter(|budget| budget.measure == *measure);
    let limit =
        |chart: Chart, budget| chart.with_limit(Budget::bound(budget), budget_name(budget, &factors.units));
    charts.into_iter().map(|(stem, chart)| (stem, budgets().fold(chart, limit))).collect()
}

pub(super) fn averaged(split: &Split) -> String {
    if split.pooled.is_empty() { String::new() } else { format!("Averaged over {}", names(&split.pooled)) }
}

struct Subject<'a> {
    manifest: &'a Manifest,
    factors: &'a Factors,
    name: &'a str,
    marks: &'a [Mark],
}

impl Subject<'_> {
    fn values(&self) -> Axis {
        Axis::auto(self.factors.units.label(self.name))
    }

    /// Different points are not replications, so their mean has no interval.
    fn mean(&self, points: &[usize]) -> Mark {
        Mark::mean(points.iter().map(|point| self.marks[*point]), false)
    }

    fn described(&self, chart: Chart, with_intervals: bool) -> Chart {
        chart.with_subtitle(self.manifest.subtitle()).with_subtitle(method(self.marks, with_intervals))
    }

    fn lone(&self) -> Chart {
        let x = Axis::categories("", vec![self.manifest.scenario.name.clone()]);
        let series = Series::of("", self.marks.iter().map(|mark| mark.at(0.0)).collect());
        self.described(Chart::scatter(self.name, x, self.values(), vec![series]), true)
    }

    fn lines(&self, x: &Factor) -> Chart {
        let split = self.factors.split(&[x], MOST_LINES);
        let panels = split.each_panel(&self.factors.points, |title, points| {
            let line = |(name, points): (String, Vec<usize>)| {
                let marks =
                    groups(&[x], &points).into_iter().map(|same| self.mean(&same).at(x.place(same[0])));
                Series::of(name, marks.collect())
            };
            let draw = if x.is_numeric() { Chart::lines } else { Chart::scatter };
            draw(title, x.axis(split.units), self.values(), split.each_line(points).map(line).collect())
        });
        let chart = Chart::panels(split.title(self.name, Some(x)), panels);
        self.described(chart, split.pooled.is_empty()).with_subtitle(averaged(&split))
    }

    /// A mark for each point, since no two differ in `x` alone.
    fn scatter(&self, x: &Factor) -> Chart {
        let split = self.factors.split(&[x], MOST_LINES);
        let scattered = self.factors.scattered.iter().filter(|own| own.name != x.name);
        let others: Vec<&Factor> =
            scattered.chain(split.pooled.iter().copied().filter(|own| !self.is_scattered(own))).collect();
        let panels = split.each_panel(&self.factors.points, |title, points| {
            let mark = |point: usize| {
                self.marks[point].at(x.place(point)).about(caption(&others, point, split.units, false))
            };
            let series = split
                .each_line(points)
                .map(|(name, points)| Series::of(name, points.into_iter().map(mark).collect()));
            Chart::scatter(title, x.axis(split.units), self.values(), series.collect())
        });
        let chart = Chart::panels(split.title(self.name, Some(x)), panels);
        self.described(chart, true).with_subtitle(format!("The marks differ in {} too", names(&others)))
    }

    fn is_scattered(&self, factor: &Factor) -> bool {
        self.factors.scattered.iter().any(|own| own.name == factor.name)
    }

    fn heatmap(&self, x: &Factor, y: &Factor) -> Chart {
        let mut split = self.factors.split(&[x, y], 0);
        let panels = split.each_panel(&self.factors.points, |title, points| {
            let mut rows = vec![Vec::new(); y.count()];
            for same in groups(&[y, x], points) {
                rows[y.level_at[same[0]]].push(self.mean(&same).at(x.level_at[same[0]] as f64));
            }
            Chart::heatmap(title, x.categories(split.units), y.categories(split.units), self.values(), rows)
        });
        split.lines.push(y);
        let chart = Chart::panels(split.title(self.name, Some(x)), panels);
        self.described(chart, false).with_subtitle(averaged(&split))
    }
}
