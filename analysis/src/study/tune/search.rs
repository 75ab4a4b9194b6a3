//! Running a race, with its runs stored as a sweep's are.

use loopsim_core::{Failure, unknown};

use super::answer::Tuning;
use super::chart;
use super::goal::{Goal, Trials};
use super::race::Race;
use crate::folder::REPORT;
use crate::scenario::{Scenario, Setup};
use crate::study::batch::Batch;
use crate::study::figures::save_chart;
use crate::study::measure::Measured;
use crate::study::output::Output;
use crate::study::page::{POINTS_LISTED, Page};
use crate::study::record::Record;
use crate::study::sweep::journal::RunId;
use crate::study::sweep::schedule::Schedule;
use crate::study::sweep::store::Store;
use crate::study::sweep::tables::{self, RUNS, SUMMARY, TUNE};
use crate::study::sweep::{Design, Sweep};
use crate::study::vary::Vary;
use crate::text::counted;

/// Searches the points of `design`, and writes the answer into the output folder; `None` if it was interrupted.
pub fn tune(
    scenario: &Scenario,
    setup: &Setup,
    design: Design,
    goal: &Goal,
    output: &Output,
    batch: &Batch,
) -> Result<Option<Tuning>, Failure> {
    design.vary.iter().try_for_each(Vary::check_steps)?;
    let metrics = goal.objectives.iter().map(|objective| objective.measure.clone()).collect();
    let mut sweep =
        Sweep::plan(scenario, setup, Design { metrics, budgets: goal.budgets.clone(), ..design })?;
    sweep.manifest.tuned = true;
    let manifest = &sweep.manifest;
    if manifest.columns.is_empty() {
        return Err(Failure::input("say which points to choose from, with --vary or a grid"));
    }
    let mut runner = Runner { store: sweep.open(output)?, sweep: &sweep, goal, batch };
    let mut race = Race::new(goal, manifest.points.len(), manifest.reps);
    let mut reps = vec![0; manifest.points.len()];
    while let wanted = race.next()
        && wanted != reps
    {
        let Some(trials) = runner.advance(&mut reps, wanted)? else { return Ok(None) };
        trials.into_iter().for_each(|(point, trial)| race.trials[point].add(trial));
    }
    runner.check_metrics(&race)?;

    // The seeds that chose a winner flatter it, so it has as many again that had no part in the choice.
    let (front, mut wanted) = (race.front(|_| true), reps.clone());
    front.iter().for_each(|point| wanted[*point] = manifest.reps.saturating_mul(2));
    let Some(trials) = runner.advance(&mut reps, wanted)? else { return Ok(None) };
    let mut fresh: Vec<Trials> = reps.iter().map(|_| Trials::default()).collect();
    trials.into_iter().for_each(|(point, trial)| fresh[point].add(trial));

    let Store { folder, journal, notes, fresh: done, .. } = runner.store;
    let digest = tables::write(&folder, output, manifest, &Schedule::fixed(manifest, reps), &journal)?;
    let mut tuning = Tuning::new(manifest, &race, &fresh, digest);
    folder.write(TUNE, tuning.csv(manifest))?;
    let (name, chart) = chart::draw(manifest, &race);
    let mut sections = tuning.sections_with(POINTS_LISTED);
    sections[0].blocks.push(save_chart(&folder, output, "tune-", name, chart)?);
    let (title, files) = (format!("Tuning {}", scenario.name()), &[TUNE, RUNS, SUMMARY]);
    let size =
        format!("{} at {}", counted(tuning.runs, "run"), counted(manifest.points.len() as u64, "point"));
    Page { title, facts: size + manifest.conditions().as_str(), files, sections }.save(&folder, REPORT)?;
    journal.sort()?;
    folder.commit()?;
    tuning.reused = tuning.runs - done;
    tuning.notes.extend(notes);
    Ok(Some(tuning))
}

struct Runner<'a> {
    sweep: &'a Sweep<'a>,
    store: Store,
    goal: &'a Goal,
    batch: &'a Batch<'a>,
}

impl Runner<'_> {
    /// Brings each point from `reps` replications to those `wanted`, and gives the added ones with their points.
    fn advance(
        &mut self,
        reps: &mut Vec<u32>,
        wanted: Vec<u32>,
    ) -> Result<Option<Vec<(usize, Trials)>>, Failure> {
        let of_point = |(point, (had, wanted)): (u32, (&u32, &u32))| {
            (had + 1..=*wanted).map(move |rep| RunId { point, rep })
        };
        let runs: Vec<RunId> = (0..).zip(reps.iter().zip(&wanted)).flat_map(of_point).collect();
        let missing: Vec<RunId> = runs.iter().copied().filter(|run| !self.store.journal.has(*run)).collect();
        self.sweep.simulate(&missing, &mut self.store, self.batch)?;
        let (goal, mut trials) = (self.goal, Vec::new());
        let trial = |run: RunId, record: Record| (run.point as usize, goal.trial(&record));
        self.store.journal.read(runs.into_iter(), 0, trial, |batch| {
            trials.extend(batch);
            Ok(())
        })?;
        *reps = wanted;
        Ok((!self.batch.is_interrupted()).then_some(trials))
    }

    /// A metric that is nowhere is a mistake, unless no run got far enough to have it.
    fn check_metrics(&self, race: &Race) -> Result<(), Failure> {
        let is_absent =
            |(place, _): &(usize, _)| race.trials.iter().all(|trials| trials.mean(*place).is_none());
        let Some((_, absent)) = self.goal.measures().enumerate().find(is_absent) else { return Ok(()) };
        let refusal = |_, run: Record| {
            let is_whole = !run.failed() && !run.starved();
            is_whole.then(|| Failure::input(unknown("metric", &absent.metric, run.metrics())))
        };
        let journal = &self.store.journal;
        journal
            .read(journal.runs(), 0, refusal, |batch| batch.into_iter().flatten().next().map_or(Ok(()), Err))
    }
}
