//! An error that no listener takes ends the process (lib/internal/process/execution.js).

use std::rc::Rc;

use super::Node;
use crate::{Abrupt, Callback, End, Failure, Flow, Halt, Site, Thrown};

/// Node's exit codes for an uncaught exception, and for a handler of one that throws.
const UNCAUGHT: i32 = 1;
const HANDLER_THREW: i32 = 7;

impl Node<'_> {
    pub(super) fn uncaught(&self, error: &Rc<dyn Thrown>, from_rejection: bool) -> Flow {
        self.check_running()?;
        match self.guest().uncaught(error, from_rejection) {
            Ok(true) => self.keep_turning(),
            Ok(false) => {
                let mut failure = error.describe();
                let kind = if from_rejection { "unhandled rejection" } else { "uncaught" };
                failure.message = format!("{kind}: {}", failure.message);
                Err(self.crash(failure, false))
            }
            Err(Abrupt::Threw(second)) => Err(self.crash(second.describe(), true)),
            Err(Abrupt::Halted(halt)) => Err(halt),
        }
    }

    /// `processPromiseRejections`; true if there were any.
    pub(super) fn process_rejections(&self) -> Flow<bool> {
        let any = self.has_rejections();
        self.report_rejections(self.take_rejections(), |reason| self.uncaught(reason, true)).map(|()| any)
    }

    /// After a handled exception Node queues an empty immediate, so that what was abandoned is drained.
    fn keep_turning(&self) -> Flow {
        let site = self.site(Site::described("after uncaughtException"))?;
        self.set_immediate(Callback::new(site, |_, _| Ok(()))).map(drop)
    }

    /// Ends the process, or this worker, for an exception that nothing took.
    fn crash(&self, failure: Failure, in_handler: bool) -> Halt {
        self.set_exit_code(if in_handler { HANDLER_THREW } else { UNCAUGHT });
        if !in_handler {
            let _ = self.emit_exit();
        }
        match &self.0.worker {
            Some(worker) => drop(worker.crash.replace(Some(failure))),
            None => drop(self.world().fail(End::Error, failure)),
        }
        self.close_thread()
    }
}
