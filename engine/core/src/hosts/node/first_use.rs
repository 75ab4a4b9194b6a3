//! What Node sets up only when a loop first needs it, which takes long enough to decide races.

use super::Node;
use crate::Flow;

#[derive(Clone, Copy)]
pub(super) enum FirstUse {
    Timer,
    Channel,
    Print,
    Socket,
    HttpServer,
    HttpClient,
}

impl FirstUse {
    pub const COUNT: usize = 6;
}

impl Node<'_> {
    /// Costs nothing from the second time on.
    pub(super) fn charge_first_use(&self, what: FirstUse) -> Flow {
        if std::mem::replace(&mut self.state.borrow_mut().used[what as usize], true) {
            return Ok(());
        }
        let settings = self.settings;
        self.compute(match what {
            FirstUse::Timer => settings.first_timer,
            FirstUse::Channel => settings.first_channel,
            FirstUse::Print => settings.first_print,
            FirstUse::Socket => settings.first_socket,
            FirstUse::HttpServer => settings.first_http_serve,
            FirstUse::HttpClient => settings.first_http_request,
        })
    }

    /// A script is about to print, for which Node sets up standard output.
    #[doc(hidden)]
    pub fn open_stdout(&self) -> Flow {
        self.charge_first_use(FirstUse::Print)
    }
}
