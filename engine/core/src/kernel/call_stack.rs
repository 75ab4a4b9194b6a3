//! Shows an observer the script's own functions, which only a guest knows.

use super::EventLoop;
use crate::{CallStack, Event};

#[doc(hidden)]
impl EventLoop {
    #[inline]
    pub fn wants_stacks(&self) -> bool {
        self.world().wants_stacks
    }

    /// The script is calling the host. Gives what [`EventLoop::show_stack`] takes once that call has returned,
    /// when it is known whether anything worth showing happened.
    #[inline]
    pub fn start_of_call(&self) -> Option<u64> {
        self.wants_stacks().then(|| self.world().events_emitted.get())
    }

    /// Emits an [`Event::Stack`], if the observer wants it.
    pub fn show_stack(&self, since: Option<u64>, trace: impl FnOnce() -> Option<CallStack>) {
        let (thread, observer) = (self.thread(), self.world().observer.as_ref());
        if self.wants_stacks()
            && observer.is_some_and(|observer| observer.borrow().wants_this_stack(self.now(), thread, since))
        {
            self.emit(Event::Stack { thread, since, stack: trace().as_ref() });
        }
    }
}
