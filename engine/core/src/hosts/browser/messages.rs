//! When a browser delivers a port's messages (mojo's connector.cc).

use rustc_hash::FxHashMap;

use super::Browser;
use crate::PortId;
use crate::actors::Incoming;

/// How many of each port's tasks are queued or running.
pub(super) type PortTasks = FxHashMap<PortId, usize>;

impl Browser<'_> {
    /// An idle port queues one task however many messages wait. When a delivery ends, each gets its own.
    pub(super) fn queue_port_tasks(&self, id: PortId, delivery_ended: bool) {
        // A worker's messages are posted straight to the other thread, and pass through no connector.
        let eager = delivery_ended || self.leads_elsewhere(id) || !self.settings.port_backlog;
        let mut queued =
            self.state.borrow().port_tasks.get(&id).map_or(0, |queued| queued - usize::from(delivery_ended));
        while let Some(Incoming::Message(key)) = self.with_port(id, |port| {
            port.inbox.pop_front_if(|_| port.listener.is_some() && (eager || queued == 0))
        }) {
            queued += 1;
            // Each port is a task source of its own; the window's messages are queue 0.
            self.line_up(key, false, id.0 + 1);
        }
        self.state.borrow_mut().port_tasks.insert(id, queued);
    }
}
