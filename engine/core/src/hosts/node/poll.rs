//! The poll phase (libuv's unix/linux.c and unix/async.c): sockets, the pool's results and ports.

use rustc_hash::FxHashSet;

use super::Node;
use crate::actors::{Incoming, Readiness};
use crate::kernel::Origin;
use crate::{Argument, Callback, End, Flow, PortId, Site, SocketId, Source, TaskKey, Time};

#[derive(Clone, Copy)]
enum Readable {
    /// The one descriptor that the pool and all ports share.
    Async,
    Signal(TaskKey),
    /// A response or an arrival, whose socket the script does not see.
    Outside(TaskKey),
    /// One of the script's sockets, with what was so of it when epoll returned.
    Stream(SocketId, Readiness),
}

#[derive(Default)]
pub(super) struct Poll {
    /// In the order they became readable, as epoll reports them.
    readable: Vec<Readable>,
    async_is_readable: bool,
    pool_results: Vec<TaskKey>,
    signalled_ports: FxHashSet<PortId>,
    any_port_signalled: bool,
    has_had_streams: bool,
}

impl Poll {
    pub fn signal(&mut self, key: TaskKey, origin: Origin) {
        match origin {
            Origin::Outside => self.readable.push(Readable::Outside(key)),
            Origin::Pool => {
                self.pool_results.push(key);
                self.signal_async();
            }
        }
    }

    pub fn signal_stream(&mut self, id: SocketId) {
        self.has_had_streams = true;
        self.readable.push(Readable::Stream(id, Readiness::default()));
    }

    pub fn signal_port(&mut self, id: PortId) {
        self.signalled_ports.insert(id);
        self.any_port_signalled = true;
        self.signal_async();
    }

    fn signal_async(&mut self) {
        if !std::mem::replace(&mut self.async_is_readable, true) {
            self.readable.push(Readable::Async);
        }
    }
}

impl Node<'_> {
    /// Waits if it may, then serves one batch of events.
    pub(super) fn poll(&self, main_module: Option<TaskKey>) -> Flow {
        self.enter_phase("poll");
        if let Some(script) = main_module {
            return self.run_main_module(script, true);
        }
        self.pass(Time::ZERO)?;
        self.watch_streams();
        self.look_at_streams();
        if self.state.borrow().poll.readable.is_empty() && self.may_block() {
            self.block()?;
            self.look_at_streams();
        }
        if self.state.borrow().poll.readable.is_empty() {
            return Ok(());
        }
        let mut batch = std::mem::take(&mut self.state.borrow_mut().poll.readable);
        // libuv serves signals after all else.
        batch.sort_by_key(|readable| matches!(readable, Readable::Signal(_)));
        // epoll leaves a socket that it has reported in its place, until it next looks (fs/eventpoll.c).
        let streams = batch.iter().filter(|readable| matches!(readable, Readable::Stream(..)));
        self.state.borrow_mut().poll.readable.extend(streams);
        batch.into_iter().try_for_each(|readable| match readable {
            Readable::Outside(key) => self.run_and_drain(key),
            Readable::Stream(id, was) => self.serve_stream(id, was),
            Readable::Async => self.serve_async(),
            Readable::Signal(key) => self.run_and_drain(key),
        })
    }

    /// Keeps on the list only the sockets that are ready now.
    fn look_at_streams(&self) {
        if !self.state.borrow().poll.has_had_streams {
            return;
        }
        let mut listed = std::mem::take(&mut self.state.borrow_mut().poll.readable);
        listed.retain_mut(|readable| {
            let Readable::Stream(id, was) = readable else { return true };
            let wanted = self.wanted_of(*id);
            self.with_stream(*id, |stream| stream.is_listed = wanted.is_some());
            wanted.map(|wanted| *was = wanted).is_some()
        });
        self.state.borrow_mut().poll.readable = listed;
    }

    fn may_block(&self) -> bool {
        let has_work_put_off = {
            let node = self.state.borrow();
            !node.closing.is_empty() || !node.streams.pending.is_empty()
        };
        self.is_alive() && !self.has_referenced_immediate() && !has_work_put_off
    }

    /// The wait is whole milliseconds, on a clock refreshed by Node's first look without waiting.
    fn block(&self) -> Flow {
        self.compute(self.world().settings.call_cold.scaled(self.coldness()))?;
        let due = self.state.borrow().lists.handle_due;
        let deadline = if due == i64::MAX {
            Time::NEVER
        } else {
            self.now() + Time::from_whole_ms(due - self.refresh_clock())
        };
        let is_idle = deadline > self.now() && self.state.borrow().poll.readable.is_empty();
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
            let node = &mut *self.state.borrow_mut();
            node.poll.async_is_readable = false;
            (std::mem::take(&mut node.poll.pool_results), node.ports.len())
        };
        results.into_iter().try_for_each(|key| self.run_and_drain(key))?;
        if !std::mem::take(&mut self.state.borrow_mut().poll.any_port_signalled) {
            return Ok(());
        }
        // libuv moves the handles aside and puts each back as it comes to it.
        let visits: Vec<PortId> = self.state.borrow_mut().ports.drain(..ports).collect();
        for id in visits.into_iter().filter(|id| !self.with_port(*id, |port| port.closed)) {
            self.state.borrow_mut().ports.push_back(id);
            if self.state.borrow_mut().poll.signalled_ports.remove(&id) {
                self.visit_port(id)?;
            }
        }
        Ok(())
    }

    /// src/node_messaging.cc, `MessagePort::OnMessage`.
    fn visit_port(&self, id: PortId) -> Flow {
        let limit = self.with_port(id, |port| port.inbox.len()).max(self.settings.port_batch.0 as usize);
        // What a worker has left behind is delivered within its exit, with no drain between (lib/internal/worker.js).
        let is_exit = self.with_port(id.peer(), |peer| {
            peer.owner.0.worker.as_ref().is_some_and(|worker| worker.has_left.get())
        });
        self.state.borrow_mut().tick_threw = false;
        for _ in 0..limit {
            let incoming = self.with_port(id, |port| {
                let listening = port.listener.is_some();
                port.inbox.pop_front_if(|incoming| listening || matches!(incoming, Incoming::Hangup))
            });
            match incoming {
                None => return self.drain_if_due(),
                Some(Incoming::Hangup) => return self.drain_if_due().and_then(|()| self.close_port(id)),
                Some(Incoming::Message(key)) if is_exit => self.run_task(key)?,
                Some(Incoming::Message(key)) => self.run_and_drain(key)?,
            }
            // A listener's error is thrown from a tick, and leaves the rest for the next turn.
            if self.state.borrow().tick_threw {
                break;
            }
        }
        self.state.borrow_mut().poll.signal_port(id);
        self.drain_if_due()
    }

    /// A port closes in the closing phase, and only then does its peer hear of it.
    pub(super) fn queue_port_close(&self, id: PortId) -> Flow {
        let known = self.with_port(id, |port| port.on_close.as_ref().map(|callback| callback.site));
        let site = known.map_or_else(|| self.site(Site::described("port close")), Ok)?;
        self.close_handle(self.draft(
            Source::Close,
            site,
            Node::steps(move |node| {
                node.empty_port(id);
                let peer = node.with_port(id.peer(), |peer| {
                    peer.inbox.push_back(Incoming::Hangup);
                    (!peer.closed).then(|| peer.owner.clone())
                });
                peer.iter().for_each(|owner| owner.port_is_ready(id.peer()));
                node.with_port(id, |port| port.on_close.take())
                    .map_or(Ok(()), |callback| node.call(&callback, Argument::None))
            }),
        ))
    }

    /// Calls `callback` at the next poll, which it does not keep the loop alive for (libuv's unix/signal.c).
    #[doc(hidden)]
    pub fn raise_signal(&self, callback: Callback) -> Flow {
        let key = self
            .schedule(crate::kernel::Task { referenced: false, ..self.draft_call(Source::Io, callback) })?;
        self.state.borrow_mut().poll.readable.push(Readable::Signal(key));
        Ok(())
    }

    /// Calls `callback` in the closing phase, as for a handle that has just been closed.
    pub fn on_close(&self, callback: Callback) -> Flow {
        self.close_handle(self.draft_call(Source::Close, callback))
    }

    pub(super) fn close_handle(&self, task: crate::kernel::Task) -> Flow {
        let key = self.schedule(task)?;
        self.state.borrow_mut().closing.push(key);
        Ok(())
    }
}
