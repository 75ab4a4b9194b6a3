//! A page goes on after an error (HTML, "runtime script errors").

use std::rc::Rc;

use super::Browser;
use crate::{Abrupt, Concern, Flow, Site, Source, Thrown};

impl Browser<'_> {
    pub(super) fn uncaught(&self, error: &Rc<dyn Thrown>) -> Flow {
        match self.guest().uncaught(error, false) {
            Ok(true) => Ok(()),
            Ok(false) | Err(Abrupt::Threw(_)) => self.count_thrown(Concern::UncaughtError, "uncaught", error),
            Err(Abrupt::Halted(halt)) => Err(halt),
        }
    }

    /// HTML, "notify about rejected promises": one task reports those still unhandled when it runs.
    pub(super) fn queue_rejection_report(&self) -> Flow {
        let mut rejections = self.take_rejections();
        rejections.retain(|(_, handled)| !handled.get());
        if !rejections.is_empty() {
            let report = Browser::steps(|browser| browser.report_rejections(rejections, |_| Ok(())));
            self.post(self.draft(Source::Dom, self.site(Site::described("unhandledrejection"))?, report))?;
        }
        Ok(())
    }
}
