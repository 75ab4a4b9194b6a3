//! The chart of a search: each condition's figure at the values that were tried.

use std::path::PathBuf;

use loopsim_core::Failure;

use super::probe::Probe;
use super::search::{Answer, Question};
use crate::charts::{Axis, Chart, Series};
use crate::folder::Folder;
use crate::scenario::settings::Settings;
use crate::scenario::{Scenario, Setup};
use crate::study::budget::Budget;
use crate::study::factor::listed;
use crate::study::figures::{conditions, save_chart};
use crate::study::mark::{Mark, method};
use crate::study::output::Output;
use crate::study::units::Units;

impl Answer {
    /// Writes the chart into the output folder, and gives its path.
    pub fn save(
        &self,
        scenario: &Scenario,
        setup: &Setup,
        question: &Question,
        output: &Output,
    ) -> Result<PathBuf, Failure> {
        let (name, units) = (self.name.as_str(), Units::given_by(scenario));
        let panel = |(index, condition): (usize, &Budget)| {
            let point = |probe: &Probe| {
                let figure = &probe.figures[index];
                let point = Mark::of(figure.estimate, question.reps, 0).at(probe.value);
                let starved = figure.broken.as_ref().is_some_and(|cause| cause.contains("starved"));
                if starved { point.doubted("starved".into()) } else { point }
            };
            let (measure, line) = (condition.measure.to_string(), self.probes.iter().map(point).collect());
            let (x, y) = (Axis::auto(units.label(name)), Axis::auto(units.label(&measure)));
            let limit = units.after(format!("threshold of {}", condition.bound()), &measure);
            vec![Chart::lines("", x, y, vec![Series::of("", line)]).with_limit(condition.bound(), limit)]
        };
        let conditions_sought = &question.target.conditions;
        let measures: indexmap::IndexSet<String> =
            conditions_sought.iter().map(|own| own.measure.to_string()).collect();
        let title = format!("{} by {name}", listed(measures.iter().map(String::as_str)));
        let marks: Vec<_> =
            self.probes.iter().map(|probe| Mark::of(probe.estimate, question.reps, 0)).collect();
        let settings = Settings::new(scenario, setup)?.without(|own| own == name);
        let mut chart = Chart::panels(title, conditions_sought.iter().enumerate().map(panel).collect())
            .with_subtitle(conditions(scenario.name(), &settings, &units))
            .with_subtitle(method(&marks, true));
        if let Some(value) = self.value.filter(|_| self.crossing) {
            chart = chart.with_x_limit(value, units.after(format!("{name}={value}"), name));
        }
        if let Some(interval) = self.low.zip(self.high).filter(|(low, high)| low < high) {
            chart = chart.with_shades(
                &[interval],
                if marks.iter().any(|mark| mark.is_band) {
                    "band of the answer"
                } else {
                    "95% interval of the answer"
                },
            );
        }
        let folder = Folder::open(&output.folder, "find")?;
        save_chart(&folder, output, "", "find", chart)?;
        folder.commit()?;
        Ok(output.folder.join(if output.png { "find.png" } else { "find.svg" }))
    }
}
