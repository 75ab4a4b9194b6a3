//! Which runs a sweep consists of: a fixed number at each point, or as many as a precision takes.

use loopsim_core::Failure;

use super::journal::{Journal, RunId};
use super::manifest::{Manifest, Precision};
use crate::study::headline;
use crate::study::measure::{Measure, Measured};
use crate::study::record::Record;
use crate::study::statistics::Estimate;
use crate::text::counted;

/// Fewer replications would often look precise by luck.
pub(super) const LEAST_REPS_FOR_PRECISION: u32 = 5;

pub(crate) struct Schedule<'a> {
    manifest: &'a Manifest,
    /// The replications of each point, over all shards.
    reps: Vec<u32>,
    /// The points whose precision is yet to be judged.
    open: Vec<u32>,
    /// The points that stopped short of the precision.
    imprecise: Vec<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(manifest: &'a Manifest) -> Schedule<'a> {
        let points = manifest.points.len();
        let mut schedule =
            Schedule { manifest, reps: vec![manifest.reps; points], open: vec![], imprecise: vec![] };
        if manifest.precision.is_some() {
            schedule.open =
                (0..points as u32).filter(|&point| schedule.owns(RunId { point, rep: 1 })).collect();
        }
        schedule
    }

    /// So many replications of each point, and no more.
    pub fn fixed(manifest: &'a Manifest, reps: Vec<u32>) -> Schedule<'a> {
        Schedule { manifest, reps, open: vec![], imprecise: vec![] }
    }

    /// How many of the runs that the sweep starts with `journal` lacks. They are not gone through, since a damaged
    /// manifest may ask for billions.
    pub fn lacking(&self, journal: &Journal) -> u64 {
        let (points, reps) = (self.reps.len() as u64, u64::from(self.manifest.reps));
        let owned = match self.manifest.shard {
            None => points * reps,
            Some(shard) if self.manifest.precision.is_some() => shard.share_of(points) * reps,
            Some(shard) => shard.share_of(points * reps),
        };
        owned - journal.runs().filter(|run| run.rep <= self.manifest.reps && self.owns(*run)).count() as u64
    }

    /// This shard's runs so far, in table order.
    pub fn runs(&self) -> impl Iterator<Item = RunId> + Send {
        (0..self.reps.len() as u32).flat_map(|point| self.runs_at(point)).filter(|run| self.owns(*run))
    }

    fn runs_at(&self, point: u32) -> impl Iterator<Item = RunId> + use<> {
        (1..=self.reps[point as usize]).map(move |rep| RunId { point, rep })
    }

    /// Raising `--reps` moves no run to another shard. Judging a precision takes all of a point's runs.
    fn owns(&self, run: RunId) -> bool {
        let round = if self.manifest.precision.is_some() { 0 } else { u64::from(run.rep - 1) };
        self.manifest
            .shard
            .is_none_or(|shard| shard.owns(round * self.reps.len() as u64 + u64::from(run.point)))
    }

    /// The next runs that `journal` lacks; none when the sweep is complete.
    ///
    /// The answer depends only on results, never on when they came, so every route ends at the same table.
    pub fn missing(&mut self, journal: &Journal) -> Result<Vec<RunId>, Failure> {
        loop {
            let missing: Vec<RunId> = self.runs().filter(|run| !journal.has(*run)).collect();
            match self.manifest.precision {
                Some(precision) if missing.is_empty() && !self.open.is_empty() => {
                    self.judge(precision, journal)?
                }
                _ => return Ok(missing),
            }
        }
    }

    /// A warning, if some points stopped short of the precision.
    pub fn shortfall(&self) -> Option<String> {
        let first = self.manifest.describe(*self.imprecise.iter().min()? as usize);
        let first = if first.is_empty() { first } else { format!(", first at {first}") };
        Some(format!(
            "the precision was not reached at {}{first}: the metric is absent or near zero, or needs a higher --max-reps than {}",
            counted(self.imprecise.len() as u64, "point"),
            self.manifest.precision?.max_reps,
        ))
    }

    fn judge(&mut self, precision: Precision, journal: &Journal) -> Result<(), Failure> {
        for point in std::mem::take(&mut self.open) {
            let reps = self.reps[point as usize];
            let Some(Estimate { mean, margin: Some(margin), .. }) = self.estimate(point, journal)? else {
                self.imprecise.push(point);
                continue;
            };
            let excess = margin / (precision.share * mean.abs());
            if excess > 1.0 && reps >= precision.max_reps {
                self.imprecise.push(point);
            } else if excess > 1.0 {
                // An interval narrows with the root of the count. An early variance is too unsure to more than double.
                let needed = (f64::from(reps) * (excess * excess).min(2.0)).ceil() as u32;
                self.reps[point as usize] = needed.max(reps + 1).min(precision.max_reps);
                self.open.push(point);
            }
        }
        Ok(())
    }

    fn estimate(&self, point: u32, journal: &Journal) -> Result<Option<Estimate>, Failure> {
        let mut measure: Option<Measure> = self.manifest.chosen().into_iter().next();
        let mut values = Vec::new();
        journal.read(
            self.runs_at(point),
            0,
            |_, record: Record| record,
            |records| {
                for record in records {
                    measure = measure.take().or_else(|| headline::most_telling(&record.metrics()));
                    values.extend(measure.as_ref().and_then(|measure| record.reading(measure)));
                }
                Ok(())
            },
        )?;
        Ok(Estimate::of_readings(values))
    }
}
