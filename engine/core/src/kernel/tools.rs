//! The script's own tools: work, the clock, parameters, metrics, printing, checks and chance.

use super::{EventLoop, Flow, Halt};
use crate::chance::Stream;
use crate::{Concern, Distribution, End, Event, Failure, Limit, Site, SiteId, Time, Value};

/// Longer names are cut, so that they cannot flood tables and charts.
const LONGEST_NAME: usize = 200;
/// What keeping a printed line costs besides its text.
const LINE_OVERHEAD: u64 = 32;

fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(LONGEST_NAME)]
}

impl EventLoop {
    /// Keeps this thread busy for `cost`. Other threads go on meanwhile.
    pub fn work(&self, cost: Time) -> Flow {
        self.0.guard.has_declared_work.set(true);
        self.work_for_script(cost)
    }

    /// The same for a function of the host, which says nothing of what the script's own code costs.
    pub(crate) fn work_for_script(&self, cost: Time) -> Flow {
        self.0.running.task_has_work.set(true);
        self.compute(cost.max(Time::ZERO))
    }

    /// Checks that a script's number can be a cost or a length of time.
    #[doc(hidden)]
    pub fn cost(what: &str, ms: f64) -> Result<Time, String> {
        if ms >= 0.0 {
            Ok(Time::from_ms(ms))
        } else {
            Err(format!("{what} must be zero or more milliseconds, not {ms}"))
        }
    }

    /// Checks that a script's number can be a sample of `metric`.
    #[doc(hidden)]
    pub fn check_sample(metric: &str, value: f64) -> Result<(), String> {
        if value.is_finite() {
            Ok(())
        } else {
            Err(format!("the metric `{metric}` needs a finite number, not {value}"))
        }
    }

    /// The clock as a script reads it: each read of one callback costs more, so that a busy-wait ends.
    pub fn read_clock(&self) -> Flow<Time> {
        let (settings, reads, now) = (&self.world().settings, &self.0.running.clock_reads, self.now());
        reads.set(reads.get() + 1);
        let cost = settings.clock_read.times(reads.get()).min(settings.clock_read_max);
        // A task at the horizon may read the clock, as long as it is no busy-wait.
        let cost = if cost < settings.clock_read_max { cost.min(self.config().until - now) } else { cost };
        self.use_core(cost).map(|()| now)
    }

    /// The id of `site` in this run.
    pub fn site(&self, mut site: Site) -> Flow<SiteId> {
        site.label.truncate(shortened(&site.label).len());
        let id = self.world().sites.borrow_mut().intern(site);
        self.check_labels().map(|()| id)
    }

    /// The site with the label of `site`, at another place.
    #[doc(hidden)]
    pub fn site_at(&self, site: SiteId, file: &str, line: u32) -> Flow<SiteId> {
        let site = self.world().sites.borrow()[site].clone();
        self.site(site.at(file, Some(line)))
    }

    /// The site with this name, at the place of `site`.
    #[doc(hidden)]
    pub fn site_named(&self, name: &str, site: SiteId) -> Flow<SiteId> {
        let place = self.world().sites.borrow()[site].clone();
        self.site(Site::named(name).at(&place.file, place.line))
    }

    fn check_labels(&self) -> Flow {
        let world = self.world();
        let labels = world.sites.borrow().label_count() + world.ledger.borrow().metrics.recorded_count();
        if labels as u64 > world.config.limits.labels {
            Err(self.exceed(Limit::Labels, SiteId::UNKNOWN))
        } else {
            Ok(())
        }
    }

    /// Names the running task.
    pub fn label(&self, name: &str) -> Flow {
        let site = self.site_named(name, self.running_site())?;
        self.rename_task(site);
        self.locate_microtask(site);
        Ok(())
    }

    /// The value of a scenario parameter.
    pub fn param(&self, name: &str, default: Value) -> Value {
        let value = self.config().params.get(name).cloned().unwrap_or(default);
        let params = &mut self.world().ledger.borrow_mut().params;
        if !params.contains_key(name) {
            params.insert(name.to_owned(), value.clone());
        }
        value
    }

    /// Adds a sample to the metric `name`. A value that is not finite ends the run.
    pub fn record(&self, name: &str, value: f64) -> Flow {
        self.check_running()?;
        let (world, metric) = (self.world(), shortened(name));
        EventLoop::check_sample(metric, value)
            .map_err(|message| self.fail(self.place_here(Failure::input(message))))?;
        world.record(metric, value);
        self.check_labels()
    }

    /// Prints a line.
    pub fn print(&self, line: &str) -> Flow {
        self.write(&format!("{line}\n"), false)
    }

    /// Writes to standard output or standard error.
    pub fn write(&self, text: &str, to_stderr: bool) -> Flow {
        self.check_running()?;
        let world = self.world();
        let printed = world.ledger.borrow().printed_bytes
            + text.len() as u64
            + LINE_OVERHEAD * text.matches('\n').count() as u64;
        if printed > world.config.limits.output_mb.saturating_mul(1 << 20) {
            return Err(self.exceed(Limit::Output, SiteId::UNKNOWN));
        }
        let ledger = &mut *world.ledger.borrow_mut();
        ledger.printed_bytes = printed;
        if to_stderr {
            ledger.stderr.write(text);
        } else if world.config.detail {
            ledger
                .stdout
                .write(text)
                .iter()
                .for_each(|line| self.emit(Event::Printed { thread: self.0.thread, line }));
        }
        Ok(())
    }

    /// Notes that a `check` failed; the run goes on. Only the first failure of each line is kept.
    pub fn fail_check(&self, failure: Failure) {
        let failed = &mut self.world().ledger.borrow_mut().failed_checks;
        if self.check_running().is_ok()
            && !failed.iter().any(|known| (&known.file, known.line) == (&failure.file, failure.line))
        {
            failed.push(failure);
        }
    }

    /// Adds a finding that a guest has made itself.
    #[doc(hidden)]
    pub fn add_finding(&self, concern: Concern, site: SiteId, message: &str) {
        self.world().count_finding(concern, site, Time::ZERO, None, || message.to_owned());
    }

    /// Tells an exploration that it cannot be complete.
    #[doc(hidden)]
    pub fn leave_out_choice(&self, about: &str) {
        self.emit(Event::ChoiceLeftOut { about });
    }

    /// Ends the run as stopped.
    pub fn stop(&self) -> Halt {
        self.world().halt(End::Stopped)
    }

    /// Uniform in [0, 1), from the stream of the arrival being served, or else the script's own.
    pub fn random(&self) -> f64 {
        self.with_stream(Stream::fraction)
    }

    /// A draw from the same stream as [`EventLoop::random`].
    pub fn draw(&self, distribution: &Distribution) -> f64 {
        self.with_stream(|stream| distribution.sample(stream))
    }

    fn with_stream(&self, draw: impl FnOnce(&mut Stream) -> f64) -> f64 {
        let arrival = &self.0.context.borrow().arrival;
        draw(
            &mut arrival.as_ref().map_or(&self.world().script_stream, |arrival| &arrival.stream).borrow_mut(),
        )
    }
}
