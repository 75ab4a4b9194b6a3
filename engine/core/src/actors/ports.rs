//! Message ports, within a loop or between two. When a message is delivered is the host's rule.

use std::any::Any;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::kernel::{Body, Task};
use crate::{Argument, Callback, EventLoop, Flow, Limit, PortId, SiteId, Source, TaskKey, Time};

/// What copying a message costs by.
#[derive(Clone, Copy, Debug, Default)]
pub struct MessageSize {
    /// Its strings and buffers.
    pub bytes: f64,
    /// Properties and elements.
    pub values: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Incoming {
    Message(TaskKey),
    /// The other end has closed.
    Hangup,
}

pub(crate) struct Port {
    pub owner: EventLoop,
    /// Messages wait in the inbox until there is one.
    pub listener: Option<Callback>,
    pub on_close: Option<Callback>,
    pub inbox: VecDeque<Incoming>,
    pub closed: bool,
    /// Whether it keeps its loop alive.
    referenced: bool,
}

impl EventLoop {
    pub(crate) fn with_port<T>(&self, id: PortId, use_port: impl FnOnce(&mut Port) -> T) -> T {
        use_port(&mut self.world().actors().ports.borrow_mut()[id.0 as usize])
    }

    /// A new channel within this loop; the other end is the result's `peer`.
    pub fn open_channel(&self) -> Flow<PortId> {
        self.0.host.before_channel(self)?;
        self.open_channel_to(self)
    }

    pub(super) fn open_channel_to(&self, other: &EventLoop) -> Flow<PortId> {
        let first = PortId(self.world().actors().ports.borrow().len() as u32);
        if u64::from(first.0) >= self.config().limits.pending {
            return Err(self.exceed(Limit::Pending, SiteId::UNKNOWN));
        }
        for (owner, id) in [(self, first), (other, first.peer())] {
            owner.0.host.port_opened(id);
            self.world().actors().ports.borrow_mut().push(Port {
                owner: owner.clone(),
                listener: None,
                on_close: None,
                inbox: VecDeque::new(),
                closed: false,
                referenced: false,
            });
        }
        Ok(first)
    }

    /// Sets or removes the callback that gets a port's messages, which starts or stops their delivery.
    pub fn listen_to_port(&self, id: PortId, listener: Option<Callback>) {
        let _replaced = self.with_port(id, |port| std::mem::replace(&mut port.listener, listener));
        if self.with_port(id, |port| port.listener.is_some() && !port.inbox.is_empty()) {
            self.port_is_ready(id);
        }
    }

    /// Whether the other end of a port is on another thread.
    pub fn leads_elsewhere(&self, id: PortId) -> bool {
        self.with_port(id.peer(), |peer| peer.owner.thread() != self.thread())
    }

    /// Sends `payload` from the port `from` to its peer. Both sides pay for its size.
    pub fn post_to_port(&self, from: PortId, payload: Rc<dyn Any>, size: MessageSize, site: SiteId) -> Flow {
        let settings = &self.world().actors().settings;
        let cost = |per_mb: Time, per_1000: Time| {
            per_mb.scaled(size.bytes / 1e6) + per_1000.scaled(size.values / 1e3)
        };
        self.work(cost(settings.send_mb, settings.send_values))?;
        let (to, receiving) = (from.peer(), cost(settings.receive_mb, settings.receive_values));
        let site = self.with_port(to, |port| port.listener.as_ref().map_or(site, |listener| listener.site));
        let deliver = Body::steps(move |event_loop| {
            event_loop.compute(receiving)?;
            let listener = event_loop.with_port(to, |port| port.listener.clone());
            listener.map_or(Ok(()), |listener| event_loop.call(&listener, Argument::Message(payload)))?;
            event_loop.0.host.port_delivered(event_loop, to);
            Ok(())
        });
        if self.with_port(from, |port| port.closed) {
            Ok(())
        } else {
            self.send(to, self.draft(Source::Message, site, deliver))
        }
    }

    pub(super) fn send(&self, to: PortId, mut task: Task) -> Flow {
        let (owner, closed) = self.with_port(to, |port| (port.owner.clone(), port.closed));
        if !closed && owner.check_running().is_ok() {
            task.referenced = false;
            let key = owner.schedule(task)?;
            self.with_port(to, |port| port.inbox.push_back(Incoming::Message(key)));
            owner.port_is_ready(to);
        }
        self.check_running()
    }

    pub(crate) fn port_is_ready(&self, id: PortId) {
        self.0.host.port_ready(self, id);
        self.wake();
    }

    /// Sets what is called when a port has closed, on a host that tells.
    pub fn on_port_close(&self, id: PortId, callback: Callback) {
        let _replaced = self.with_port(id, |port| port.on_close.replace(callback));
    }

    /// Closes a port, which drops the messages that wait for it.
    pub fn close_port(&self, id: PortId) -> Flow {
        if self.with_port(id, |port| port.closed) {
            return Ok(());
        }
        self.reference_port(id, false);
        self.with_port(id, |port| port.closed = true);
        self.0.host.port_closed(self, id)
    }

    pub(crate) fn empty_port(&self, id: PortId) {
        let (_listener, inbox) =
            self.with_port(id, |port| (port.listener.take(), std::mem::take(&mut port.inbox)));
        for incoming in inbox {
            if let Incoming::Message(key) = incoming {
                self.withdraw(key);
            }
        }
    }

    /// Says whether an open port keeps its loop alive.
    pub fn reference_port(&self, id: PortId, referenced: bool) {
        if self.with_port(id, |port| {
            !port.closed && std::mem::replace(&mut port.referenced, referenced) != referenced
        }) {
            self.keep_alive(referenced);
        }
    }
}
