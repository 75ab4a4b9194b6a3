//! What a script asks of its sockets (libuv's unix/stream.c and tcp.c). `stream_events` is what it hears back.

use std::collections::{BTreeMap, VecDeque};

use super::Node;
use super::first_use::FirstUse;
use crate::kernel::{Body, Sender};
use crate::{Address, Callback, Flow, Hold, SiteId, SocketError, SocketId, Source, TaskKey, Time};

/// What a socket's callback is told, as the payload of an `Argument::Message`.
#[doc(hidden)]
pub enum SocketEvent {
    Accepted(SocketId),
    Connected(Option<SocketError>),
    /// No bytes are the end of the stream.
    Read(Result<Vec<u8>, SocketError>),
    Written(Option<SocketError>),
    ShutDown,
    Closed,
}

/// A write that found no room for all its bytes.
pub(super) struct Write {
    pub bytes: Vec<u8>,
    pub sent: usize,
    pub task: TaskKey,
}

pub(super) struct Stream {
    pub callback: Callback,
    pub is_listener: bool,
    /// Whether it wants bytes, or connections.
    pub is_reading: bool,
    referenced: bool,
    keeps_alive: bool,
    /// The task for what waits to be read; a listener has one for each connection.
    pub notices: VecDeque<TaskKey>,
    pub connect: Option<TaskKey>,
    pub write: Option<Write>,
    pub shutdown: Option<TaskKey>,
    /// Whether epoll has been told of it, and whether it is on epoll's list of ready ones.
    pub is_watched: bool,
    pub is_listed: bool,
}

#[derive(Default)]
pub(super) struct Streams {
    pub open: BTreeMap<SocketId, Stream>,
    /// Those that have begun to wait for something since the last poll.
    pub to_watch: Vec<SocketId>,
    /// Those that the pending phase will serve.
    pub pending: Vec<SocketId>,
}

#[doc(hidden)]
impl Node<'_> {
    /// `None` once it has been closed.
    pub(super) fn with_stream<T>(&self, id: SocketId, change: impl FnOnce(&mut Stream) -> T) -> Option<T> {
        self.state.borrow_mut().streams.open.get_mut(&id).map(change)
    }

    pub(super) fn open_stream(&self, id: SocketId, callback: Callback, is_listener: bool) {
        let (notices, connect, write, shutdown, keeps_alive, is_watched, is_listed) = Default::default();
        let (is_reading, referenced) = (is_listener, true);
        let stream = Stream {
            callback,
            is_listener,
            is_reading,
            referenced,
            keeps_alive,
            notices,
            connect,
            write,
            shutdown,
            is_watched,
            is_listed,
        };
        self.state.borrow_mut().streams.open.insert(id, stream);
        self.count_stream(id);
    }

    /// A socket keeps its loop alive only while it reads or listens.
    fn count_stream(&self, id: SocketId) {
        let change = self.with_stream(id, |stream| {
            let keeps_alive = stream.is_reading && stream.referenced;
            (std::mem::replace(&mut stream.keeps_alive, keeps_alive) != keeps_alive).then_some(keeps_alive)
        });
        change.flatten().into_iter().for_each(|more| self.keep_alive(more));
    }

    fn watch(&self, id: SocketId) {
        self.state.borrow_mut().streams.to_watch.push(id);
    }

    /// The task for the end of what is being asked of a socket.
    fn expect_of(&self, id: SocketId) -> Flow<TaskKey> {
        let site = self.with_stream(id, |stream| stream.callback.site).unwrap_or_default();
        self.expect(self.draft(Source::Io, site, Body::Taken), Hold::Transit, Time::ZERO)
    }

    /// `callback` hears of each connection, and of all that happens to it.
    pub fn listen(&self, address: Address, callback: Callback) -> Flow<Result<SocketId, SocketError>> {
        self.charge_first_use(FirstUse::Socket)?;
        self.compute(self.settings.socket_open)?;
        Ok(self.bind(address, callback.site)?.inspect(|id| {
            self.open_stream(*id, callback, true);
            self.watch(*id);
        }))
    }

    pub fn connect(&self, to: &Address, callback: Callback) -> Flow<SocketId> {
        self.charge_first_use(FirstUse::Socket)?;
        self.compute(self.settings.socket_open)?;
        let id = self.dial(to, callback.site)?;
        self.open_stream(id, callback, false);
        let task = self.expect_of(id)?;
        self.with_stream(id, |stream| stream.connect = Some(task));
        self.watch(id);
        self.notice(id, &Sender::default()).map(|()| id)
    }

    /// Starts or stops reading.
    pub fn read_socket(&self, id: SocketId, reads: bool) -> Flow {
        if self.with_stream(id, |stream| std::mem::replace(&mut stream.is_reading, reads)) != Some(!reads) {
            return Ok(());
        }
        self.count_stream(id);
        if reads {
            self.watch(id);
            self.notice_unread(id)
        } else {
            let notices = self.with_stream(id, |stream| std::mem::take(&mut stream.notices));
            notices.into_iter().flatten().for_each(|key| self.cancel_task(key));
            Ok(())
        }
    }

    /// True if all was sent at once; else `Written` follows, and until then nothing more may be written.
    pub fn write_socket(&self, id: SocketId, bytes: Vec<u8>) -> Flow<Result<bool, SocketError>> {
        self.pay_for_bytes(bytes.len())?;
        match self.send_bytes(id, &bytes) {
            Ok(sent) if sent < bytes.len() => {
                let task = self.expect_of(id)?;
                self.with_stream(id, |stream| stream.write = Some(Write { bytes, sent, task }));
                self.watch(id);
                Ok(Ok(false))
            }
            result => Ok(result.map(|_| true)),
        }
    }

    pub(super) fn pay_for_bytes(&self, count: usize) -> Flow {
        self.compute(self.settings.socket_call + self.settings.socket_mb.scaled(count as f64 / 1e6))
    }

    /// Ends the sending side, which happens only in the pending phase.
    pub fn shut_down_socket(&self, id: SocketId) -> Flow {
        let site = self.with_stream(id, |stream| stream.callback.site).unwrap_or_default();
        let task = self.schedule(self.draft(Source::Io, site, Body::Taken))?;
        self.with_stream(id, |stream| stream.shutdown = Some(task));
        self.state.borrow_mut().streams.pending.push(id);
        Ok(())
    }

    /// The other end hears of it at once, and the script in the closing phase.
    pub fn close_socket(&self, id: SocketId, aborts: bool) -> Flow {
        self.reference_socket(id, false);
        let Some(stream) = self.state.borrow_mut().streams.open.remove(&id) else { return Ok(()) };
        let asked = [stream.connect, stream.write.map(|write| write.task), stream.shutdown];
        asked.into_iter().flatten().chain(stream.notices).for_each(|key| self.cancel_task(key));
        self.compute(self.settings.socket_call)?;
        self.hang_up(id, aborts);
        let (site, tell) = (stream.callback.site, Node::telling(stream.callback, id, SocketEvent::Closed));
        self.close_handle(self.draft(Source::Close, site, tell))
    }

    pub fn reference_socket(&self, id: SocketId, referenced: bool) {
        self.with_stream(id, |stream| stream.referenced = referenced);
        self.count_stream(id);
    }

    /// Gives a socket's later tasks another label and line, as when it is used for a new request.
    pub fn rename_socket(&self, id: SocketId, site: SiteId) {
        self.with_stream(id, |stream| stream.callback.site = site);
    }

    /// The thread has ended, and the system closes what it had open.
    pub(super) fn abandon_sockets(&self) {
        let left = std::mem::take(&mut self.state.borrow_mut().streams.open);
        if self.world().check_running().is_ok() {
            left.into_keys().for_each(|id| self.hang_up(id, false));
        }
    }

    /// Node's own time for one HTTP message: a request that it serves, or one that it makes.
    pub fn pay_for_http(&self, serves: bool) -> Flow {
        self.charge_first_use(if serves { FirstUse::HttpServer } else { FirstUse::HttpClient })?;
        self.compute(if serves { self.settings.http_serve } else { self.settings.http_request })
    }
}
