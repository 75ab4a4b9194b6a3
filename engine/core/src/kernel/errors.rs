//! Uncaught exceptions and unhandled rejections.

use std::cell::Cell;
use std::rc::Rc;

use super::{Body, EventLoop};
use crate::{
    Abrupt, Completion, Concern, End, Failure, Flow, Halt, Limit, Site, SiteId, Source, Thrown, Time,
};

/// Each rejection with a flag that its guest sets once the promise has a handler.
pub(super) type Rejections = Vec<(Rc<dyn Thrown>, Rc<Cell<bool>>)>;

impl EventLoop {
    /// Ends the run as an error, whatever the script would catch.
    pub fn fail(&self, failure: Failure) -> Halt {
        self.alive().err().unwrap_or_else(|| self.world().fail(End::Error, failure))
    }

    /// Ends the run because the script, at `site`, has passed a limit.
    #[doc(hidden)]
    pub fn exceed(&self, limit: Limit, site: SiteId) -> Halt {
        self.alive().err().unwrap_or_else(|| {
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

    #[inline]
    pub(crate) fn has_rejections(&self) -> bool {
        !self.0.rejections.borrow().is_empty()
    }

    /// Deals with what a callback threw; true if it returned instead.
    #[doc(hidden)]
    #[inline(always)]
    pub fn report(&self, completion: Completion) -> Flow<bool> {
        match completion {
            Ok(()) => self.alive().map(|()| true),
            Err(Abrupt::Halted(halt)) => Err(halt),
            Err(Abrupt::Threw(error)) => self.uncaught(&error, false).map(|()| false),
        }
    }

    /// A browser goes on (HTML, "runtime script errors"); Node ends unless a listener takes the error.
    #[cold]
    fn uncaught(&self, error: &Rc<dyn Thrown>, from_rejection: bool) -> Flow {
        self.alive()?;
        match self.guest().uncaught(error, from_rejection) {
            Err(Abrupt::Halted(halt)) => Err(halt),
            Err(Abrupt::Threw(second)) if self.is_node() => Err(self.crash(second.describe(), true)),
            Ok(false) if self.is_node() => {
                let mut failure = error.describe();
                let kind = if from_rejection { "unhandled rejection" } else { "uncaught" };
                failure.message = format!("{kind}: {}", failure.message);
                Err(self.crash(failure, false))
            }
            Ok(true) if self.is_node() => self.keep_turning(),
            Ok(true) => Ok(()),
            Ok(false) | Err(Abrupt::Threw(_)) => self.note_thrown(Concern::UncaughtError, "uncaught", error),
        }
    }

    fn note_thrown(&self, concern: Concern, words: &str, error: &Rc<dyn Thrown>) -> Flow {
        let Failure { message, file, line, .. } = error.describe();
        let site = self.site(Site::described("error").at(&file.unwrap_or_default(), line))?;
        self.world().note(concern, site, Time::ZERO, None, || format!("{words}: {message}"));
        Ok(())
    }

    /// HTML, "notify about rejected promises": one task reports those still unhandled when it runs.
    #[inline]
    pub(super) fn queue_rejection_report(&self) -> Flow {
        if !self.has_rejections() {
            return Ok(());
        }
        let mut rejections = self.0.rejections.take();
        rejections.retain(|(_, handled)| !handled.get());
        if !rejections.is_empty() {
            let report = Body::steps(|host| host.report_each(rejections));
            self.post(self.draft(Source::Dom, self.site(Site::described("unhandledrejection"))?, report))?;
        }
        Ok(())
    }

    /// Node's `processPromiseRejections`; true if there were any.
    pub(crate) fn report_rejections(&self) -> Flow<bool> {
        let any = self.has_rejections();
        self.report_each(self.0.rejections.take()).map(|()| any)
    }

    fn report_each(&self, rejections: Rejections) -> Flow {
        for (reason, _) in rejections.iter().filter(|(_, handled)| !handled.get()) {
            self.note_thrown(
                Concern::UnhandledRejection,
                "a promise was rejected and nothing handled it",
                reason,
            )?;
            match self.guest().unhandled(reason) {
                Ok(false) if self.is_node() => self.uncaught(reason, true)?,
                Ok(_) => {}
                Err(abrupt) => drop(self.report(Err(abrupt))?),
            }
        }
        Ok(())
    }
}
