//! When a browser delivers a port's messages (mojo's connector.cc).

use crate::threads::Letter;
use crate::{EventLoop, PortId};

impl EventLoop {
    /// An idle port queues one task however many messages wait. When a delivery ends, each gets its own.
    pub(crate) fn queue_port_tasks(&self, id: PortId, delivery_ended: bool) {
        // A worker's messages are posted straight to the other thread, and pass through no connector.
        let crosses_threads = self.with_port(id.peer(), |peer| peer.owner.thread()) != self.thread();
        let eager = delivery_ended || crosses_threads || !self.world().settings.port_backlog;
        while let Some(Letter::Message(key)) = self.with_port(id, |port| {
            let letter =
                port.inbox.pop_front_if(|_| port.listener.is_some() && (eager || port.tasks_out == 0));
            port.tasks_out += usize::from(letter.is_some());
            letter
        }) {
            // Each port is a task source of its own; the window's messages are queue 0.
            self.line_up(key, false, id.0 + 1);
        }
    }
}
