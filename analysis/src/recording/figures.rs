//! Small statistics for the readers of recordings. Those of no values are 0.

use std::collections::BTreeMap;

use loopsim_core::{Callback, Config, Profile, Program, Simulation, SiteId, Summary};

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f64::total_cmp).1 }
}

/// A sequence that covers 0 to 1 evenly: the multiples of the golden ratio.
pub(super) fn spread(nth: usize) -> f64 {
    (0.5 + nth as f64 * 0.618_033_988_749_894_9).fract()
}

/// The statistics of each list. A run takes them, so that they are made exactly as a replay's are.
pub(super) fn summaries(samples: BTreeMap<String, Vec<f64>>) -> BTreeMap<String, Summary> {
    const OWN: &str = "recorded ";
    let main = Callback::new(SiteId::UNKNOWN, move |event_loop, _| {
        for (metric, values) in &samples {
            let name = format!("{OWN}{metric}");
            values
                .iter()
                .filter(|value| value.is_finite())
                .try_for_each(|value| event_loop.record(&name, *value))?;
        }
        Ok(())
    });
    let config = Config::new(Profile::named("html").expect("it is built in"));
    let metrics = Simulation::new(config).run(|_| Ok(Program::new(main))).metrics.into_iter();
    metrics.filter_map(|(name, summary)| Some((name.strip_prefix(OWN)?.to_owned(), summary))).collect()
}
