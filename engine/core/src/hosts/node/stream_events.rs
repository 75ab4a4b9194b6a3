//! When a script hears from its sockets: in the poll phase in epoll's order, and in the pending phase.

use std::rc::Rc;

use super::Node;
use super::streams::SocketEvent;
use crate::actors::Readiness;
use crate::kernel::{Body, Sender};
use crate::{Argument, Callback, Flow, SocketId, Source, TaskKey, Time};

impl Node<'_> {
    /// What is so of a socket, among the things that it waits for.
    pub(super) fn wanted_of(&self, id: SocketId) -> Option<Readiness> {
        let (reads, writes) = self.with_stream(id, |stream| {
            (stream.is_reading, stream.connect.is_some() || stream.write.is_some())
        })?;
        let is = self.world().with_sockets(|sockets| sockets.readiness(id));
        let wanted = Readiness { readable: reads && is.readable, writable: writes && is.writable, ..is };
        (wanted.readable || wanted.writable).then_some(wanted)
    }

    /// Makes the tasks ready that a change to a socket allows.
    pub(super) fn notice(&self, id: SocketId, sender: &Sender) -> Flow {
        let Some(wanted) = self.wanted_of(id) else { return Ok(()) };
        let Some((site, needs_notice, asked, is_watched)) = self.with_stream(id, |stream| {
            let asked = stream.connect.or(stream.write.as_ref().map(|write| write.task));
            (stream.callback.site, stream.is_listener || stream.notices.is_empty(), asked, stream.is_watched)
        }) else {
            return Ok(());
        };
        if wanted.readable && needs_notice {
            let mut task = self.draft(Source::Io, sender.label.unwrap_or(site), Body::Taken);
            (task.info.cause, task.referenced, task.context) = (sender.task, false, sender.context());
            let key = self.schedule(task)?;
            self.with_stream(id, |stream| stream.notices.push_back(key));
        }
        let is_awaited = |key: &TaskKey| self.info(*key).is_some_and(|task| task.ready == Time::NEVER);
        if let Some(key) = asked.filter(|_| wanted.writable).filter(is_awaited) {
            self.update(key, |task| (task.due, task.ready) = (self.now(), self.now()));
        }
        if is_watched {
            self.list_if_ready(id);
        }
        Ok(())
    }

    /// The same for what came earlier, and is to be read because the running task has made way for it.
    pub(super) fn notice_unread(&self, id: SocketId) -> Flow {
        let earlier = self.world().with_sockets(|sockets| sockets.sender_to(id)).unwrap_or_default();
        self.notice(id, &Sender { task: self.running_task(), ..earlier })
    }

    fn list_if_ready(&self, id: SocketId) {
        let is_new = self.wanted_of(id).is_some()
            && self.with_stream(id, |stream| !std::mem::replace(&mut stream.is_listed, true)) == Some(true);
        if is_new {
            self.state.borrow_mut().poll.signal_stream(id);
            self.wake();
        }
    }

    /// libuv tells epoll of new interests only as it is about to wait (unix/linux.c, `uv__io_poll`).
    pub(super) fn watch_streams(&self) {
        let to_watch = std::mem::take(&mut self.state.borrow_mut().streams.to_watch);
        for id in to_watch {
            self.with_stream(id, |stream| stream.is_watched = true);
            self.list_if_ready(id);
        }
    }

    /// unix/stream.c, `uv__stream_io`. `was` is what epoll has reported.
    pub(super) fn serve_stream(&self, id: SocketId, was: Readiness) -> Flow {
        let Some((is_listener, connect)) =
            self.with_stream(id, |stream| (stream.is_listener, stream.connect.take()))
        else {
            return Ok(());
        };
        if is_listener {
            while self.accept_connection(id)? && self.settings.accepts_all {}
            return Ok(());
        }
        if let Some(task) = connect {
            let error = self.world().with_sockets(|sockets| sockets.take_error(id));
            return self.tell(id, task, SocketEvent::Connected(error));
        }
        if was.readable {
            self.read_stream(id, was.hung_up && self.settings.hangup_ends_at_once)?;
        }
        if was.writable {
            self.write_stream(id)?;
        }
        // A shutdown that those callbacks have asked for need not wait for the pending phase.
        if was.writable || was.hung_up { self.shut_stream_down(id) } else { Ok(()) }
    }

    fn accept_connection(&self, id: SocketId) -> Flow<bool> {
        let next =
            self.with_stream(id, |stream| Some((stream.notices.pop_front()?, stream.callback.clone())));
        let accepted = self.world().with_sockets(|sockets| sockets.accept(id));
        let (Some((task, callback)), Some(accepted)) = (next.flatten(), accepted) else { return Ok(false) };
        self.open_stream(accepted, callback, false);
        self.tell(id, task, SocketEvent::Accepted(accepted)).map(|()| true)
    }

    /// `uv__read` stops at a read that does not fill its buffer, so the end of a stream takes another turn.
    fn read_stream(&self, id: SocketId, reads_to_end: bool) -> Flow {
        let size = self.settings.socket_read.0 as usize * 1024;
        for _ in 0..self.settings.socket_reads.0 {
            let Some(task) = self.with_stream(id, |stream| stream.notices.pop_front()).flatten() else {
                break;
            };
            let Some(read) = self.receive_bytes(id, size) else {
                self.cancel_task(task);
                break;
            };
            let count = read.as_ref().map_or(0, Vec::len);
            if count == 0 {
                self.read_socket(id, false)?;
            }
            self.tell(id, task, SocketEvent::Read(read))?;
            if count < size && !reads_to_end {
                break;
            }
        }
        Ok(())
    }

    fn write_stream(&self, id: SocketId) -> Flow {
        let Some(mut write) = self.with_stream(id, |stream| stream.write.take()).flatten() else {
            return Ok(());
        };
        // The bytes are still those of the request that they were written for.
        let context = self.0.tasks.borrow().get(write.task).map(|task| task.context.clone());
        self.0.context.replace(context.unwrap_or_default());
        self.pay_for_bytes(0)?;
        let result = self.send_bytes(id, &write.bytes[write.sent..]);
        write.sent += result.unwrap_or_default();
        if result.is_ok() && write.sent < write.bytes.len() {
            self.update(write.task, |task| task.ready = Time::NEVER);
            self.with_stream(id, |stream| stream.write = Some(write));
            return Ok(());
        }
        self.tell(id, write.task, SocketEvent::Written(result.err()))
    }

    fn shut_stream_down(&self, id: SocketId) -> Flow {
        let task = self.with_stream(id, |stream| stream.shutdown.take()).flatten();
        task.map_or(Ok(()), |task| self.tell(id, task, SocketEvent::ShutDown))
    }

    /// The pending phase, for what was put off so that its callback would not come within the call.
    pub(super) fn run_pending(&self) -> Flow {
        if self.state.borrow().streams.pending.is_empty() {
            return Ok(());
        }
        self.enter_phase("pending");
        let pending = std::mem::take(&mut self.state.borrow_mut().streams.pending);
        pending.into_iter().try_for_each(|id| self.shut_stream_down(id))
    }

    /// Runs `task`, which has waited without knowing what it would have to tell.
    fn tell(&self, id: SocketId, task: TaskKey, event: SocketEvent) -> Flow {
        let Some(callback) = self.with_stream(id, |stream| stream.callback.clone()) else { return Ok(()) };
        if let Some(task) = self.0.tasks.borrow_mut().get_mut(task) {
            task.body = Node::telling(callback, id, event);
        }
        self.run_and_drain(task)
    }

    pub(super) fn telling(callback: Callback, id: SocketId, event: SocketEvent) -> Body {
        Node::steps(move |node| {
            match &event {
                SocketEvent::Accepted(_) => node.compute(node.settings.socket_open)?,
                SocketEvent::Read(read) => {
                    node.notice_unread(id)?;
                    node.pay_for_bytes(read.as_ref().map_or(0, Vec::len))?;
                }
                SocketEvent::ShutDown => {
                    node.pay_for_bytes(0)?;
                    node.send_end(id);
                }
                _ => {}
            }
            let callback = Callback { site: node.running_site(), ..callback };
            node.call(&callback, Argument::Message(Rc::new((id, event))))
        })
    }
}
