//! The state that all loops of a run share, and the clock.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::Ordering;

use super::agenda::{Agenda, EventKey};
use super::cores::Cores;
use super::{Flow, Halt, Settings};
use crate::chance::{Chooser, Family, Stream};
use crate::ledger::{Case, Ledger, Metric};
use crate::{Choice, Concern, Config, End, Event, Failure, Limit, Observer, Purpose};
use crate::{SiteId, Sites, Source, TaskId, Time};

pub(crate) struct World {
    pub config: Config,
    pub settings: Settings,
    now: Cell<Time>,
    /// Up to here the clock can move with nothing else happening.
    quiet_until: Cell<Time>,
    agenda: RefCell<Agenda>,
    pub(super) cores: RefCell<Cores>,
    pub end: Cell<Option<End>>,
    /// The state of the threads beside the loops, which the kernel only keeps.
    pub actors: Box<dyn Any>,
    pub sites: RefCell<Sites>,
    pub ledger: RefCell<Ledger>,
    chooser: RefCell<Chooser>,
    pub script_stream: RefCell<Stream>,
    pub observer: Option<Rc<RefCell<dyn Observer>>>,
    pub wants_steps: bool,
    pub wants_stacks: bool,
    pub events_emitted: Cell<u64>,
    pub tasks_scheduled: Cell<u64>,
    pub tasks_started: Cell<u64>,
    pub microtasks_run: Cell<u64>,
}

impl World {
    pub fn new(config: Config, observer: Option<Rc<RefCell<dyn Observer>>>, actors: Box<dyn Any>) -> World {
        World {
            settings: config.profile.typed::<Settings>(config.ideal).expect("every host has them").clone(),
            now: Cell::default(),
            quiet_until: Cell::new(config.until),
            agenda: RefCell::default(),
            cores: RefCell::default(),
            end: Cell::new(None),
            actors,
            sites: RefCell::default(),
            ledger: RefCell::default(),
            chooser: RefCell::new(Chooser::new(config.seed, config.replay.clone())),
            script_stream: RefCell::new(Stream::new(config.seed, Family::Script, 0, 0)),
            wants_steps: observer.as_ref().is_some_and(|observer| observer.borrow().wants_steps()),
            wants_stacks: observer.as_ref().is_some_and(|observer| observer.borrow().wants_stacks()),
            observer,
            events_emitted: Cell::new(0),
            tasks_scheduled: Cell::new(0),
            tasks_started: Cell::new(0),
            microtasks_run: Cell::new(0),
            config,
        }
    }

    pub fn now(&self) -> Time {
        self.now.get()
    }

    pub fn at(&self, time: Time, action: impl FnOnce(&World) + 'static) -> EventKey {
        let time = time.max(self.now());
        self.quiet_until.set(self.quiet_until.get().min(time - Time::from_nanos(1)));
        self.agenda.borrow_mut().add(time, Box::new(action))
    }

    pub fn cancel(&self, event: Option<EventKey>) {
        let _action = event.and_then(|event| self.agenda.borrow_mut().remove(event));
    }

    pub fn next_event(&self) -> Time {
        self.agenda.borrow().next_time()
    }

    /// Moves the clock to `target`, while the other threads do all that they have to do until then.
    #[inline(always)]
    pub fn advance_to(&self, target: Time) -> Flow {
        if target <= self.quiet_until.get() {
            self.now.set(target.max(self.now()));
            return Ok(());
        }
        self.run_agenda_until(target)
    }

    #[inline(never)]
    fn run_agenda_until(&self, target: Time) -> Flow {
        let reach = target.min(self.config.until);
        while self.end.get().is_none() && self.next_event() <= reach {
            let Some((time, action)) = self.agenda.borrow_mut().pop() else { break };
            self.now.set(time);
            action(self);
        }
        self.check_running()?;
        self.now.set(reach.max(self.now()));
        if target > self.config.until {
            return Err(self.halt(End::Horizon));
        }
        self.quiet_until.set((self.next_event() - Time::from_nanos(1)).min(self.config.until));
        Ok(())
    }

    pub fn check_running(&self) -> Flow {
        if self.end.get().is_some() { Err(Halt(())) } else { Ok(()) }
    }

    /// Ends the run. The first reason stands.
    pub fn halt(&self, end: End) -> Halt {
        self.end.set(self.end.get().or(Some(end)));
        self.quiet_until.set(Time::from_nanos(-1));
        Halt(())
    }

    pub fn fail(&self, end: End, failure: Failure) -> Halt {
        if self.end.get().is_none() {
            self.ledger.borrow_mut().error = Some(failure);
        }
        self.halt(end)
    }

    pub fn exceed(&self, limit: Limit, site: SiteId) -> Halt {
        self.fail(End::Limit, self.place(Failure::new(limit.message(&self.config.limits)), site))
    }

    pub fn place(&self, failure: Failure, site: SiteId) -> Failure {
        let site = &self.sites.borrow()[site];
        if site.file.is_empty() { failure } else { failure.at(&site.file, site.line) }
    }

    /// Tells the outside how far the run has come, and stops if it is asked to.
    pub fn report_progress(&self) -> Flow {
        if let Some(progress) = &self.config.progress {
            progress.store(self.now().nanos(), Ordering::Relaxed);
        }
        match &self.config.interrupt {
            Some(interrupt) if interrupt.load(Ordering::Relaxed) => Err(self.halt(End::Stopped)),
            _ => self.check_running(),
        }
    }

    pub fn clear_agenda(&self) {
        drop(self.agenda.take());
    }

    #[inline(always)]
    pub fn emit(&self, event: Event) {
        if let Some(observer) = &self.observer {
            self.call_observer(observer, &event);
        }
    }

    #[cold]
    fn call_observer(&self, observer: &RefCell<dyn Observer>, event: &Event) {
        crate::HeapUse::excluding(|| observer.borrow_mut().observe(self.now(), event, &self.sites.borrow()));
        self.events_emitted.set(self.events_emitted.get() + 1);
    }

    #[inline(always)]
    pub fn sample(&self, metric: Metric, site: SiteId, value: Time) {
        self.take_sample(metric, None, site, value.ms(), false);
    }

    /// A wait that the end of the run cut short.
    pub fn censor(&self, metric: Metric, site: SiteId, since: Time) {
        if since < self.now() {
            self.take_sample(metric, None, site, (self.now() - since).ms(), true);
        }
    }

    #[inline(always)]
    pub fn take_sample(
        &self,
        metric: Metric,
        source: Option<Source>,
        site: SiteId,
        value: f64,
        censored: bool,
    ) {
        if self.now() >= self.config.warmup {
            self.ledger.borrow_mut().metrics.series(metric, source, site, &self.sites).add(
                self.now(),
                value,
                censored,
            );
            self.emit(Event::Sample { metric: metric.name(), source, site, value, censored });
        }
    }

    /// As many equal samples. An observer is told of one.
    pub fn take_samples(&self, metric: Metric, site: SiteId, (value, times): (f64, u64), censored: bool) {
        if self.now() >= self.config.warmup {
            let metrics = &mut self.ledger.borrow_mut().metrics;
            metrics.series(metric, None, site, &self.sites).add_many(self.now(), (value, times), censored);
            self.emit(Event::Sample { metric: metric.name(), source: None, site, value, censored });
        }
    }

    /// The duration of a task that ends now, from which `loop.lag` follows.
    pub fn sample_task(&self, site: SiteId, started: Time) {
        let (now, warmup, censored) = (self.now(), self.config.warmup, self.has_cut_a_task());
        let value = (now - started).ms();
        if started >= warmup {
            self.take_sample(Metric::TaskDuration, None, site, value, censored);
        } else if now >= warmup {
            let metrics = &mut self.ledger.borrow_mut().metrics;
            metrics.straddler(site, &self.sites.borrow()).add(now, value, censored);
            metrics.series(Metric::Lag, None, site, &self.sites).add(now, (now - warmup).ms(), censored);
            self.emit(Event::Sample {
                metric: Metric::TaskDuration.name(),
                source: None,
                site,
                value,
                censored,
            });
        }
    }

    /// Counts one case of `concern`, in which `victim` lost `size`.
    pub fn count_finding(
        &self,
        concern: Concern,
        site: SiteId,
        size: Time,
        victim: Option<TaskId>,
        detail: impl FnOnce() -> String,
    ) {
        self.count_case(concern, site, Case::of(size), || (victim, detail()));
    }

    /// `describe` gives the victim and details, and is asked only for a new worst.
    pub fn count_case(
        &self,
        concern: Concern,
        site: SiteId,
        case: Case,
        describe: impl FnOnce() -> (Option<TaskId>, String),
    ) {
        if self.now() >= self.config.warmup || case.ends_the_run || concern.is_a_mistake() {
            let case = Case { is_cut_short: self.was_cut_short(), ..case };
            self.ledger.borrow_mut().findings.note(concern, site, case, describe);
        }
    }

    /// A sample of a metric that is known only by its name.
    pub fn record(&self, metric: &str, value: f64) {
        if self.now() >= self.config.warmup {
            self.ledger.borrow_mut().metrics.record(metric, self.now(), value);
            self.emit(Event::Sample { metric, source: None, site: SiteId::UNKNOWN, value, censored: false });
        }
    }

    /// One of `options`, as the seed, an exploration or a replay decides.
    pub fn pick(&self, purpose: Purpose, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        let choice = self.chooser.borrow_mut().choose(purpose, options as u32, Time::ZERO, Time::ZERO);
        self.emit(Event::Chose(choice));
        choice.taken as usize
    }

    pub fn between(&self, purpose: Purpose, least: Time, most: Time) -> Time {
        if most <= least {
            return least;
        }
        let choice = self.chooser.borrow_mut().choose(purpose, Choice::STEPS, least, most);
        self.emit(Event::Chose(choice));
        choice.time()
    }

    /// `typical`, give or take the profile's bounded jitter.
    pub fn jitter(&self, purpose: Purpose, typical: Time) -> Time {
        let steady = matches!(purpose, Purpose::Wake | Purpose::Frame);
        let spread = typical.scaled(if steady { self.settings.jitter } else { self.settings.hop_jitter });
        self.between(purpose, typical - spread, typical + spread)
    }

    /// How long computing that takes `time` on the measured machine takes on this one.
    pub fn on_cpu(&self, time: Time) -> Time {
        let slowdown = self.settings.cpu_slowdown.0;
        if slowdown == 1.0 { time } else { time.scaled(slowdown) }
    }
}
