//! The long tasks that a page is told of (Long Tasks API).

use super::Browser;
use crate::{Callback, Flow, Source, Time};

#[derive(Default)]
pub(super) struct LongTasks {
    /// When each began, and how long it took.
    untold: Vec<(Time, Time)>,
    listener: Option<Callback>,
}

impl Browser<'_> {
    /// Sets what is called, in a task of its own, when there are long tasks to take.
    #[doc(hidden)]
    pub fn listen_to_long_tasks(&self, listener: Option<Callback>) {
        let _replaced = std::mem::replace(&mut self.state.borrow_mut().long_tasks.listener, listener);
    }

    /// The start and duration of each long task since the last call.
    #[doc(hidden)]
    pub fn take_long_tasks(&self) -> Vec<(Time, Time)> {
        std::mem::take(&mut self.state.borrow_mut().long_tasks.untold)
    }

    #[cold]
    pub(super) fn note_long_task(&self, started: Time) -> Flow {
        let listener = {
            let LongTasks { untold, listener } = &mut self.state.borrow_mut().long_tasks;
            if listener.is_some() || untold.len() < self.settings.long_task_buffer.0 as usize {
                untold.push((started, self.now() - started));
            }
            listener.clone().filter(|_| untold.len() == 1)
        };
        listener.map_or(Ok(()), |listener| self.queue_task(Source::Dom, listener))
    }
}
