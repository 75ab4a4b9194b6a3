//! What is kept of a run in memory, for its charts and its page.

use loopsim_core::{Config, Event, Observer, Outcome, Sites, Time};

use super::charts::{self, Drawing};
use crate::explain::details::Details;
use crate::explain::entry::Entry;
use crate::explain::history::{Head, History};
use crate::explain::report::{Invocation, Report};
use crate::explain::request::Slowest;
use crate::explain::watch::{Run, watch};
use crate::scenario::Scenario;

/// How many requests the page lists.
const SLOWEST: usize = 10;

pub(crate) struct Watched {
    pub(super) history: History,
    /// The history of the timeline's window, if that is not the whole run.
    zoomed: Option<History>,
    slowest: Slowest,
    drawing: Drawing,
    max_report_tasks: usize,
}

impl Observer for Watched {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.keep(now, event, sites, |_| {});
    }
}

impl Watched {
    /// Runs `scenario` for a page that holds `max_report_tasks` one by one, and for no file.
    pub(crate) fn run(
        scenario: &Scenario,
        config: &Config,
        drawing: &Drawing,
        max_report_tasks: usize,
    ) -> (Watched, Outcome) {
        let (mut watched, outcome) =
            watch(scenario, config, Watched::new(config, drawing, max_report_tasks, 0));
        watched.close(outcome.time);
        (watched, outcome)
    }

    pub(super) fn new(
        config: &Config,
        drawing: &Drawing,
        max_report_tasks: usize,
        max_trace_tasks: usize,
    ) -> Watched {
        Watched {
            history: History::new(max_trace_tasks.max(max_report_tasks).max(charts::MAX_TASKS)),
            zoomed: drawing.window.map(|window| History::within(window, charts::MAX_TASKS)),
            slowest: Slowest::new(SLOWEST, config.warmup, None),
            drawing: drawing.clone(),
            max_report_tasks,
        }
    }

    /// If `event` completes an entry, `also` is given that too.
    #[inline]
    pub(super) fn keep(&mut self, now: Time, event: &Event, sites: &Sites, also: impl FnOnce(&Entry)) {
        self.history.observe(now, event, sites);
        self.slowest.observe(now, event, sites);
        self.zoomed.iter_mut().for_each(|zoomed| zoomed.observe(now, event, sites));
        if let Some(entry) = Entry::of(now, event) {
            also(&entry);
            self.history.add(&entry);
            self.zoomed.iter_mut().for_each(|zoomed| zoomed.add(&entry));
        }
    }

    /// Tells it that the run ended at `end`.
    pub(super) fn close(&mut self, end: Time) {
        self.zoomed.iter_mut().chain([&mut self.history]).for_each(|history| history.close(end));
    }

    /// Simulates parts of the run again, for what the page needs and watching did not keep.
    pub(crate) fn repeat_for_details(&mut self, run: Run) -> Details {
        Details::by_repeating(run, &mut self.history, &self.slowest.requests)
    }

    pub(crate) fn has_requests(&self) -> bool {
        !self.slowest.requests.is_empty()
    }

    /// Adds the waterfalls of the slowest requests, which takes longer than the run did.
    pub(crate) fn follow_requests(&self, run: Run, details: &mut Details) {
        details.follow_requests(run, &self.history, &self.slowest.requests, self.max_report_tasks);
    }

    pub(crate) fn report<'a>(
        &'a self,
        run: Run<'a>,
        details: &'a Details,
        invocation: Invocation<'a>,
    ) -> Report<'a> {
        let (history, (head, thinned)) =
            (&self.history, self.head("report", self.max_report_tasks, run.outcome));
        let mut charts = charts::all(run, (history, self.zoomed.as_ref()), &self.drawing, invocation.budgets);
        let load = invocation.forecast.and_then(|forecast| forecast.chart(run));
        charts.extend(load.map(|(stem, chart)| (stem, chart.styled(&self.drawing.figure))));
        Report { run, invocation, details, history, head, charts, thinned, pinned: None }
    }

    /// What the trace or the report holds in full, and a note if that is not the whole run.
    pub(super) fn head(&self, what: &str, limit: usize, outcome: &Outcome) -> (Head<'_>, Option<String>) {
        let head = self.history.head(limit);
        let note = |cut| {
            format!(
                "The {what} is thinned: it holds every task up to {cut} of {}. After that it shows the load, and \
                 only the most notable of the {} tasks. Raise --max-{what}-tasks (now {limit}) for more.",
                outcome.time, outcome.tasks
            )
        };
        (head, head.cut.map(note))
    }
}
