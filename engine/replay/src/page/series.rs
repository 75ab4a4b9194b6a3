//! Repeating timers and animations. They keep their own time, so a replay has more or fewer beats than the recording.

use std::cell::Cell;
use std::rc::Rc;

use loopsim_core::{Callback, EventLoop, Flow, Source, Time};

use super::model::{Cadence, Series};
use super::player::Place;
use super::stage::Stage;

/// A recorded frame counts as due so long before its time, which is half a tick at 60 Hz.
const EARLY_MS: f64 = 8.0;

/// A series that is being played.
#[derive(Clone, Copy)]
pub(super) struct Running {
    series: usize,
    began: f64,
    /// How many of its beats are behind it.
    count: usize,
}

impl Stage {
    pub fn repeat(self: &Rc<Self>, event_loop: &EventLoop, series: usize) -> Flow {
        let running = Running { series, began: event_loop.now().ms(), count: 0 };
        match self.page.series[series].cadence {
            Cadence::Frames => self.animate_in_frame(event_loop, running),
            Cadence::Chain(_) => self.await_link(event_loop, running),
            Cadence::Interval { lead: 0.0, .. } => self.set_interval(event_loop, running),
            Cadence::Interval { period, lead } => {
                let stage = self.clone();
                let first = self.timer(event_loop, running, move |event_loop| {
                    stage.set_interval(event_loop, Running { count: 1, ..running })?;
                    stage.beat(event_loop, running).map(drop)
                })?;
                event_loop.await_outside_as(Source::Timer, Time::from_ms(period - lead), first)
            }
        }
    }

    fn period(&self, series: usize) -> f64 {
        self.what_if.periods[series].or(self.page.series[series].cadence.period()).unwrap_or_default()
    }

    fn timer(
        &self,
        event_loop: &EventLoop,
        running: Running,
        fire: impl Fn(&EventLoop) -> Flow + 'static,
    ) -> Flow<Callback> {
        let site = self.site(event_loop, self.page.series[running.series].typical)?;
        Ok(Callback::new(site, move |event_loop, _| Ok(fire(event_loop)?)))
    }

    fn set_interval(self: &Rc<Self>, event_loop: &EventLoop, running: Running) -> Flow {
        let (stage, id, count) = (self.clone(), Rc::new(Cell::new(0)), Cell::new(running.count));
        let own_id = id.clone();
        let tick = self.timer(event_loop, running, move |event_loop| {
            if !stage.beat(event_loop, Running { count: count.replace(count.get() + 1), ..running })? {
                event_loop.clear_timer(own_id.get());
            }
            Ok(())
        })?;
        id.set(event_loop.set_interval(tick, self.period(running.series))?);
        Ok(())
    }

    fn await_link(self: &Rc<Self>, event_loop: &EventLoop, running: Running) -> Flow {
        let stage = self.clone();
        let link =
            self.timer(event_loop, running, move |event_loop| match stage.beat(event_loop, running)? {
                true => stage.await_link(event_loop, Running { count: running.count + 1, ..running }),
                false => Ok(()),
            })?;
        event_loop.set_timeout(link, self.period(running.series)).map(drop)
    }

    /// Plays a timer's beat, and says whether another follows. One that ended does so with its recorded last beat.
    fn beat(self: &Rc<Self>, event_loop: &EventLoop, Running { series, count, .. }: Running) -> Flow<bool> {
        let Series { beats, typical, is_open, cadence, .. } = &self.page.series[series];
        let stretch = self.what_if.periods[series].zip(cadence.period()).map_or(1.0, |(new, old)| old / new);
        let is_last = !is_open && (count + 1) as f64 >= (beats.len() as f64 * stretch).round();
        // The recording shows that no further beat came before its end.
        let has_run_out = count as f64 >= (beats.len() as f64 * stretch).ceil() && self.has_shown_all();
        if *is_open && (has_run_out || self.is_over(event_loop)) {
            return Ok(false);
        }
        let recorded =
            if is_last { beats.last() } else { beats[..beats.len() - usize::from(!is_open)].get(count) };
        self.go_on(event_loop, Place::of(recorded.map_or(*typical, |beat| beat.step)))?;
        Ok(!is_last)
    }

    /// A frame does the work of the dearest recorded frame that is due, and starts what all of them started.
    pub fn animate(self: &Rc<Self>, event_loop: &EventLoop, running: Running) -> Flow {
        let (series, age) = (&self.page.series[running.series], event_loop.now().ms() - running.began);
        let count = series.beats.partition_point(|beat| beat.at <= age + EARLY_MS).max(running.count);
        let due = || series.beats[running.count..count].iter().map(|beat| beat.step);
        if count < series.beats.len() || series.is_open && !self.is_over(event_loop) {
            self.animate_in_frame(event_loop, Running { count, ..running })?;
        }
        let dearest = due().max_by(|a, b| self.page.steps[*a].work().total_cmp(&self.page.steps[*b].work()));
        let step = dearest.unwrap_or(series.typical);
        self.name_task(event_loop, step)?;
        self.go_on(event_loop, Place { is_stand_in: dearest.is_none(), ..Place::of(step) })?;
        due().filter(|other| *other != step).try_for_each(|other| self.start_children(event_loop, other))
    }
}
