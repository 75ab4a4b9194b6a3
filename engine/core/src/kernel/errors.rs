//! Uncaught exceptions and unhandled rejections.

use std::cell::Cell;
use std::rc::Rc;

use super::{Abrupt, Completion, EventLoop, Flow, Halt, Thrown};
use crate::ledger::Case;
use crate::{Concern, End, Failure, Finding, Limit, Site, SiteId, Time};

/// Each rejection with a flag that its guest sets once the promise has a handler.
pub(crate) type Rejections = Vec<(Rc<dyn Thrown>, Rc<Cell<bool>>)>;

impl EventLoop {
    /// Ends the run as an error, whatever the script would catch.
    pub fn fail(&self, failure: Failure) -> Halt {
        self.check_running().err().unwrap_or_else(|| self.world().fail(End::Error, failure))
    }

    /// Ends the run because the script, at `site`, has passed a limit.
    #[doc(hidden)]
    pub fn exceed(&self, limit: Limit, site: SiteId) -> Halt {
        self.check_running().err().unwrap_or_else(|| {
            if matches!(limit, Limit::Heap | Limit::Output) && self.is_in_endless_drain() {
                return self.starve(limit);
            }
            let failure = self.world().place(Failure::new(limit.message(&self.config().limits)), site);
            let failure = if failure.file.is_some() { failure } else { self.guest().place(failure) };
            self.world()
                .fail(End::Limit, if failure.file.is_some() { failure } else { self.place_here(failure) })
        })
    }

    /// `failure` at the line that scheduled the running task, for want of a better one.
    #[doc(hidden)]
    pub fn place_here(&self, failure: Failure) -> Failure {
        self.world().place(failure, self.running_site())
    }

    /// A promise was rejected while it had no handler.
    #[doc(hidden)]
    pub fn track_rejection(&self, reason: Rc<dyn Thrown>, handled: Rc<Cell<bool>>) {
        let mut rejections = self.0.rejections.borrow_mut();
        // A drain that rejects and catches for ever must not keep them all.
        if rejections.len() == rejections.capacity() {
            rejections.retain(|(_, handled)| !handled.get());
            let room = rejections.len();
            rejections.reserve(room);
        }
        rejections.push((reason, handled));
    }

    pub(crate) fn has_rejections(&self) -> bool {
        !self.0.rejections.borrow().is_empty()
    }

    /// Has the host deal with what a callback threw; true if it returned instead.
    #[inline(always)]
    pub fn report(&self, completion: Completion) -> Flow<bool> {
        match completion {
            Ok(()) => self.check_running().map(|()| true),
            Err(Abrupt::Halted(halt)) => Err(halt),
            Err(Abrupt::Threw(error)) => {
                self.check_running().and_then(|()| self.0.host.uncaught(self, &error)).map(|()| false)
            }
        }
    }

    pub(crate) fn count_thrown(&self, concern: Concern, words: &str, error: &Rc<dyn Thrown>) -> Flow {
        let Failure { message, file, line, .. } = error.describe();
        let site = self.site(Site::described("error").at(&file.unwrap_or_default(), line))?;
        // A page goes on without the rest of its script, but no other finding means much then.
        let case = Case { ends_the_run: error.stopped_the_script(), ..Case::of(Time::ZERO) };
        let words = if case.ends_the_run { Finding::STOPPED_THE_SCRIPT } else { words };
        self.world().count_case(concern, site, case, || (None, format!("{words}: {message}")));
        Ok(())
    }

    pub(crate) fn take_rejections(&self) -> Rejections {
        self.0.rejections.take()
    }

    /// Tells the script of those that still have no handler. `ignored` gets each that no listener takes.
    pub(crate) fn report_rejections(
        &self,
        rejections: Rejections,
        ignored: impl Fn(&Rc<dyn Thrown>) -> Flow,
    ) -> Flow {
        for (reason, _) in rejections.iter().filter(|(_, handled)| !handled.get()) {
            self.count_thrown(
                Concern::UnhandledRejection,
                "a promise was rejected and nothing handled it",
                reason,
            )?;
            match self.guest().unhandled(reason) {
                Ok(false) => ignored(reason)?,
                Ok(true) => {}
                Err(abrupt) => drop(self.report(Err(abrupt))?),
            }
        }
        Ok(())
    }
}
