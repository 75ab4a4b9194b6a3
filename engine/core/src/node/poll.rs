//! The poll phase (libuv's unix/linux.c and unix/async.c): sockets, the pool's results and ports.

use crate::kernel::Body;
use crate::threads::Letter;
use crate::{Argument, Callback, End, EventLoop, Flow, PortId, Site, Source, TaskKey, Time};

/// How another thread reaches Node's loop.
#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Pool,
    Socket,
}

#[derive(Clone, Copy)]
enum Readable {
    /// The one descriptor that the pool and all ports share.
    Async,
    Socket(TaskKey),
}

#[derive(Default)]
pub(super) struct Poll {
    /// In the order they became readable, as epoll reports them.
    readable: Vec<Readable>,
    async_is_readable: bool,
    pool_results: Vec<TaskKey>,
    any_port_signalled: bool,
}

impl Poll {
    fn signal_async(&mut self) {
        if !std::mem::replace(&mut self.async_is_readable, true) {
            self.readable.push(Readable::Async);
        }
    }
}

impl EventLoop {
    pub(crate) fn signal(&self, key: TaskKey, channel: Channel) {
        let poll = &mut self.0.node.borrow_mut().poll;
        match channel {
            Channel::Socket => poll.readable.push(Readable::Socket(key)),
            Channel::Pool => {
                poll.pool_results.push(key);
                poll.signal_async();
            }
        }
    }

    pub(crate) fn signal_port(&self, id: PortId) {
        self.with_port(id, |port| port.signalled = true);
        let poll = &mut self.0.node.borrow_mut().poll;
        poll.any_port_signalled = true;
        poll.signal_async();
    }

    /// Waits if it may, then serves one batch of events.
    pub(super) fn poll(&self) -> Flow {
        self.enter_phase("poll");
        self.pass(Time::ZERO)?;
        if self.0.node.borrow().poll.readable.is_empty() && self.may_block() {
            self.block()?;
        }
        if self.0.node.borrow().poll.readable.is_empty() {
            return Ok(());
        }
        let batch = std::mem::take(&mut self.0.node.borrow_mut().poll.readable);
        batch.into_iter().try_for_each(|readable| match readable {
            Readable::Socket(key) => self.run_and_drain(key),
            Readable::Async => self.serve_async(),
        })
    }

    fn may_block(&self) -> bool {
        self.is_alive() && !self.has_referenced_immediate() && self.0.node.borrow().closing.is_empty()
    }

    /// The wait is whole milliseconds, on a clock refreshed by Node's first look without waiting.
    fn block(&self) -> Flow {
        self.compute(self.world().settings.call_cold.scaled(self.chill()))?;
        let due = self.0.node.borrow().lists.handle_due;
        let deadline = if due == i64::MAX {
            Time::NEVER
        } else {
            self.now() + Time::from_whole_ms(due - self.refresh_clock())
        };
        let is_idle = deadline > self.now() && self.0.node.borrow().poll.readable.is_empty();
        if is_idle && !self.sleep(deadline)? {
            // Something is referenced, yet nothing can happen: the real process would hang.
            let since = self.now();
            let _ = self.world().advance_to(Time::NEVER);
            self.count_idle(since);
            return Err(self.world().halt(End::Horizon));
        }
        Ok(())
    }

    /// The pool's results so far, then each signalled port, oldest first.
    fn serve_async(&self) -> Flow {
        let (results, ports) = {
            let node = &mut *self.0.node.borrow_mut();
            node.poll.async_is_readable = false;
            (std::mem::take(&mut node.poll.pool_results), node.ports.len())
        };
        results.into_iter().try_for_each(|key| self.run_and_drain(key))?;
        if !std::mem::take(&mut self.0.node.borrow_mut().poll.any_port_signalled) {
            return Ok(());
        }
        // libuv moves the handles aside and puts each back as it comes to it.
        let visits: Vec<PortId> = self.0.node.borrow_mut().ports.drain(..ports).collect();
        for id in visits.into_iter().filter(|id| !self.with_port(*id, |port| port.closed)) {
            self.0.node.borrow_mut().ports.push_back(id);
            if self.with_port(id, |port| std::mem::take(&mut port.signalled)) {
                self.visit_port(id)?;
            }
        }
        Ok(())
    }

    /// src/node_messaging.cc, `MessagePort::OnMessage`.
    fn visit_port(&self, id: PortId) -> Flow {
        let limit =
            self.with_port(id, |port| port.inbox.len()).max(self.world().settings.port_batch.0 as usize);
        // What a worker has left behind is delivered within its exit, with no drain between (lib/internal/worker.js).
        let has_left = |host: &EventLoop| host.0.worker.as_ref().is_some_and(|worker| worker.has_left.get());
        let is_exit = self.with_port(id.peer(), |peer| has_left(&peer.owner));
        self.0.node.borrow_mut().tick_threw = false;
        for _ in 0..limit {
            let letter = self.with_port(id, |port| {
                let listening = port.listener.is_some();
                port.inbox.pop_front_if(|letter| listening || matches!(letter, Letter::Hangup))
            });
            match letter {
                None => return self.drain_if_due(),
                Some(Letter::Hangup) => return self.drain_if_due().and_then(|()| self.close_port(id)),
                Some(Letter::Message(key)) if is_exit => self.run_task(key)?,
                Some(Letter::Message(key)) => self.run_and_drain(key)?,
            }
            // A listener's error is thrown from a tick, and leaves the rest for the next turn.
            if self.0.node.borrow().tick_threw {
                break;
            }
        }
        self.signal_port(id);
        self.drain_if_due()
    }

    /// A port closes in the closing phase, and only then does its peer hear of it.
    pub(crate) fn close_node_port(&self, id: PortId) -> Flow {
        let known = self.with_port(id, |port| port.on_close.as_ref().map(|callback| callback.site));
        let site = known.map_or_else(|| self.site(Site::described("port close")), Ok)?;
        self.close_handle(self.draft(
            Source::Close,
            site,
            Body::steps(move |host| {
                host.empty_port(id);
                let peer = host.with_port(id.peer(), |peer| {
                    peer.inbox.push_back(Letter::Hangup);
                    (!peer.closed).then(|| peer.owner.clone())
                });
                peer.iter().for_each(|owner| owner.port_has_mail(id.peer()));
                host.with_port(id, |port| port.on_close.take())
                    .map_or(Ok(()), |callback| host.call(&callback, Argument::None))
            }),
        ))
    }

    /// Calls `callback` in the closing phase, as for a handle that has just been closed.
    #[doc(hidden)]
    pub fn on_close(&self, callback: Callback) -> Flow {
        self.close_handle(self.draft_call(Source::Close, callback))
    }

    fn close_handle(&self, task: crate::kernel::Task) -> Flow {
        let key = self.schedule(task)?;
        self.0.node.borrow_mut().closing.push(key);
        Ok(())
    }
}
