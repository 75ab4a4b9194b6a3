//! The many replays behind a page's forecast.

use std::sync::Arc;

use loopsim_core::{Config, End, Simulation, Time, Value};
use loopsim_replay::page::{AS_RECORDED, GOOD_INP_MS, Page, play};
use loopsim_replay::{COST_UNCERTAINTY, INP};
use rayon::prelude::*;

use super::figures::{Fix, Fixes, Slowed};
use crate::explain::forecast::table::Band;
use crate::explain::interaction::micros;
use crate::recording::blame::{leading, times};
use crate::scenario::settings::seed_of_rep;

pub(super) const BLOCKING: &str = "loop.blocking_time";
/// Lighthouse's mid-tier phone, against a laptop.
const PHONE: f64 = 4.0;
/// The slowdowns within which the crossing is looked for, and those of the curve.
pub(super) const REACH: [f64; 2] = [1.0 / 16.0, 16.0];
const HALVINGS: usize = 8;
const CURVE: [f64; 6] = [0.5, 1.0, 2.0, 3.0, PHONE, 6.0];
/// Each replication's place within the uncertainty of the costs. The first has the inputs as recorded.
const SPREAD: [f64; 9] = [0.0, -1.0, 1.0, -0.5, 0.5, -0.25, 0.25, -0.75, 0.75];
/// A page with more steps than this gets fewer replications, down to three.
const STEPS_FOR_ALL: usize = 20_000;
/// So many functions are tried, if they have this share of the work that an input could feel.
const MOST_TRIED: usize = 6;
const LEAST_SHARE: f64 = 0.03;
/// Work is split into pieces of this length. A step that is shorter even on a phone is not felt.
const PIECE_MS: f64 = 10.0;

pub(super) struct Replays<'a> {
    page: &'a Arc<Page>,
    config: Config,
    pub metric: &'static str,
}

impl<'a> Replays<'a> {
    pub fn new(page: &'a Arc<Page>, config: &Config) -> Replays<'a> {
        let mut config = config.clone();
        // Each ends by itself, however slow it is.
        (config.until, config.detail, config.progress, config.replay) =
            (Time::from_ms(1e9), false, None, None);
        let has_interactions =
            page.recorded_interactions().iter().any(|one| one.timing.happened >= config.warmup.ms());
        Replays { page, config, metric: if has_interactions { INP } else { BLOCKING } }
    }

    /// The median and the range of the metric, over replications that shift the inputs and vary the costs.
    pub fn estimate(&self, cost: f64, setting: Option<&(String, Value)>) -> Option<Band> {
        let count = (SPREAD.len() * STEPS_FOR_ALL / self.page.steps.len().max(1)).clamp(3, SPREAD.len()) | 1;
        let replay = |(rep, place): (usize, &f64)| {
            let mut config = self.config.clone();
            config.seed = seed_of_rep(AS_RECORDED, rep as u32 + 1);
            config.params.insert("cost".to_owned(), Value::Number(cost * (1.0 + COST_UNCERTAINTY * place)));
            config.params.extend(setting.cloned());
            let outcome = play(self.page, &config, Simulation::new(config.clone()), false).outcome;
            outcome.metrics.get(self.metric).filter(|_| outcome.end == End::Finished).map(|all| all.max)
        };
        let mut all = SPREAD[..count].par_iter().enumerate().map(replay).collect::<Option<Vec<_>>>()?;
        all.sort_by(f64::total_cmp);
        Some(Band::new(all[count / 2], all[0], all.last().copied()))
    }

    /// 200 ms is the most that counts as good, for INP and for Lighthouse's blocking time alike.
    pub fn crossing(&self) -> Option<Band> {
        let is_good = |cost| self.estimate(cost, None).map(|band| band.value <= GOOD_INP_MS);
        let [mut good, mut bad] = REACH;
        for _ in 0..HALVINGS {
            let middle = (good * bad).sqrt();
            *(if is_good(middle)? { &mut good } else { &mut bad }) = middle;
        }
        let [value, low, high] =
            [0.0, 1.0, -1.0].map(|end| micros((good * bad).sqrt() / (1.0 + COST_UNCERTAINTY * end)));
        (good > REACH[0] && bad < REACH[1]).then(|| Band::new(value, low, Some(high)))
    }

    pub fn fixes(&self) -> Option<Fixes> {
        let judge = |change: String, setting: Option<(String, Value)>| {
            let param = setting.as_ref().map_or_else(String::new, |(name, value)| format!("{name}={value}"));
            let (here, four_times_slower) =
                (self.estimate(1.0, setting.as_ref())?, self.estimate(PHONE, setting.as_ref())?);
            Some(Fix { change, param, here, four_times_slower, setting })
        };
        let mut changes: Vec<_> = self
            .candidates()
            .into_par_iter()
            .filter_map(|(change, name, value)| judge(change, Some((name, value))))
            .collect();
        // Differences of less than a frame are luck, and the costlier function then stays ahead.
        changes.sort_by_key(|fix| ((fix.here.value + fix.four_times_slower.value) / 16.0) as u64);
        Some(Fixes { unchanged: judge("nothing".to_owned(), None)?, changes })
    }

    /// Each change in words, with the parameter and the value that make it.
    fn candidates(&self) -> Vec<(String, String, Value)> {
        let felt = times(
            self.page.steps.iter().filter(|step| step.work() * PHONE / self.page.throttling > 2.0 * PIECE_MS),
        );
        let least = LEAST_SHARE * felt.values().sum::<f64>();
        let mut all = Vec::new();
        for share in
            leading(self.page, &felt).into_iter().filter(|share| share.total >= least).take(MOST_TRIED)
        {
            let function = &self.page.functions[share.function];
            let (label, named) = (&function.name.label, |name| format!("{name}[{}]", function.name.label));
            let cost = self.config.params.get(&named("cost")).and_then(Value::as_number).unwrap_or(1.0);
            all.push((format!("halve {label}"), named("cost"), Value::Number(cost / 2.0)));
            if function.kind.is_script() {
                all.push((
                    format!("split {label} every {PIECE_MS} ms"),
                    named("split"),
                    Value::Number(PIECE_MS),
                ));
                all.push((format!("move {label} to a worker"), named("offload"), Value::Bool(true)));
            }
        }
        all
    }

    pub fn curve(&self, fixes: &Fixes) -> Vec<Slowed> {
        let best = fixes.changes.first().and_then(|fix| fix.setting.as_ref());
        let point = |cost| {
            Some(Slowed {
                cost,
                unchanged: self.estimate(cost, None)?,
                best_fix: best.and_then(|_| self.estimate(cost, best)),
            })
        };
        CURVE.into_par_iter().filter_map(point).collect()
    }
}
