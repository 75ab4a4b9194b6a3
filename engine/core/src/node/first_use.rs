//! What Node sets up only when a loop first needs it, which takes long enough to decide races.

use crate::{EventLoop, Flow};

#[derive(Clone, Copy)]
pub(crate) enum FirstUse {
    Timer,
    Channel,
    Print,
}

impl FirstUse {
    pub const COUNT: usize = 3;
}

impl EventLoop {
    /// Costs nothing from the second time on, or in a browser.
    #[inline]
    pub(crate) fn charge_first_use(&self, what: FirstUse) -> Flow {
        if !self.is_node() || std::mem::replace(&mut self.0.node.borrow_mut().used[what as usize], true) {
            return Ok(());
        }
        let settings = &self.world().settings;
        self.compute(match what {
            FirstUse::Timer => settings.first_timer,
            FirstUse::Channel => settings.first_channel,
            FirstUse::Print => settings.first_print,
        })
    }

    /// A script is about to print, for which Node sets up standard output.
    #[doc(hidden)]
    pub fn open_stdout(&self) -> Flow {
        self.charge_first_use(FirstUse::Print)
    }
}
