//! The operating system's side of TCP on loopback, as Linux has it: listeners, buffers, ends and resets.
//! Bytes reach the other end within the call that sends them. When a loop hears of that is its host's rule.

mod load;
mod table;

use std::rc::Rc;

pub use load::{Answer, AnswerReader, LoadRoute};
pub use table::{Address, SocketError};
use table::{Listener, Owner, Socket};
pub(crate) use table::{Readiness, Sockets};

use crate::kernel::{Sender, SocketId, World};
use crate::{EventLoop, Flow, Limit, SiteId};

impl World {
    pub(crate) fn with_sockets<T>(&self, change: impl FnOnce(&mut Sockets) -> T) -> T {
        change(&mut self.actors().sockets.borrow_mut())
    }

    /// Gives the new socket. Its other end waits in the listener's queue, with the handshake done.
    fn connect(&self, owner: Owner, to: &Address, sender: &Sender) -> SocketId {
        let (own, listener) = self.with_sockets(|sockets| sockets.connect(owner, to));
        if let Some((id, owner)) = listener {
            owner.socket_has_changed(id, sender);
        }
        own
    }

    /// Changes the socket at the other end of `from`, and tells its owner. False if that end has been closed.
    fn reach_peer(&self, from: SocketId, sender: &Sender, change: impl FnOnce(&mut Socket)) -> bool {
        let peer = self.with_sockets(|sockets| sockets.open.get(&from)?.peer);
        peer.inspect(|peer| self.reach(*peer, sender, change)).is_some()
    }

    fn reach(&self, id: SocketId, sender: &Sender, change: impl FnOnce(&mut Socket)) {
        let owner = self.with_sockets(|sockets| {
            let socket = sockets.open.get_mut(&id)?;
            change(socket);
            Some(socket.owner.clone())
        });
        match owner {
            Some(Owner::Loop(owner)) => owner.socket_has_changed(id, sender),
            Some(Owner::Client(client)) => client.hear(self, id, sender),
            None => {}
        }
    }

    /// Hands all of `bytes` to the other end. One that has been closed answers with a reset.
    fn transmit(&self, from: SocketId, bytes: &[u8], sender: &Sender) {
        let deliver = |peer: &mut Socket| {
            if peer.inbox.is_empty() {
                peer.sender = sender.clone();
            }
            peer.inbox.extend(bytes);
        };
        if !self.reach_peer(from, sender, deliver) {
            self.reach(from, sender, Socket::reset);
        }
    }

    /// A socket that is closed with bytes unread resets its peer (RFC 2525, 2.17), as one that `aborts` does.
    fn close_socket(&self, id: SocketId, aborts: bool, sender: &Sender) {
        let (listener, socket) =
            self.with_sockets(|sockets| (sockets.listeners.remove(&id), sockets.open.remove(&id)));
        for waiting in listener.into_iter().flat_map(|listener| listener.waiting) {
            self.close_socket(waiting, true, sender);
        }
        let Some(Socket { peer: Some(peer), inbox, .. }) = socket else { return };
        self.reach(peer, sender, |peer| {
            peer.peer = None;
            if aborts || !inbox.is_empty() { peer.reset() } else { peer.has_heard_end = true }
        });
    }
}

/// The system calls, none of which blocks.
impl EventLoop {
    /// The running code, as the sender of what it does to a socket.
    pub(crate) fn as_sender(&self) -> Sender {
        let arrival = self.0.context.borrow().arrival.clone();
        Sender { thread: self.thread(), task: self.running_task(), arrival, label: None }
    }

    fn socket_has_changed(&self, id: SocketId, sender: &Sender) {
        if self.check_running().is_ok() {
            self.0.host.socket_changed(self, id, sender);
        }
    }

    fn check_socket_count(&self, site: SiteId) -> Flow {
        let count = self.world().with_sockets(|sockets| sockets.open.len() + sockets.listeners.len());
        if count as u64 > self.config().limits.pending {
            Err(self.exceed(Limit::Pending, site))
        } else {
            Ok(())
        }
    }

    pub(crate) fn bind(&self, address: Address, site: SiteId) -> Flow<Result<SocketId, SocketError>> {
        self.check_socket_count(site)?;
        let listener = Listener { owner: self.clone(), address, waiting: Default::default() };
        let id = self.world().with_sockets(|sockets| sockets.bind(listener));
        self.world().start_loads();
        Ok(id)
    }

    /// A refusal shows as the new socket's error.
    pub(crate) fn dial(&self, to: &Address, site: SiteId) -> Flow<SocketId> {
        self.check_socket_count(site)?;
        Ok(self.world().connect(Owner::Loop(self.clone()), to, &self.as_sender()))
    }

    /// Gives how many of `bytes` there was room for.
    pub(crate) fn send_bytes(&self, id: SocketId, bytes: &[u8]) -> Result<usize, SocketError> {
        let count = self.world().with_sockets(|sockets| sockets.room_to_write(id))?.min(bytes.len());
        if count > 0 {
            self.world().transmit(id, &bytes[..count], &self.as_sender());
        }
        Ok(count)
    }

    /// At most `most` bytes, which are none at the end of the stream; `None` if nothing has come.
    pub(crate) fn receive_bytes(&self, id: SocketId, most: usize) -> Option<Result<Vec<u8>, SocketError>> {
        let read = self.world().with_sockets(|sockets| sockets.open.get_mut(&id)?.read(most))?;
        // The other end may be waiting for room.
        self.world().reach_peer(id, &self.as_sender(), |_| {});
        Some(read)
    }

    pub(crate) fn send_end(&self, id: SocketId) {
        self.world().with_sockets(|sockets| sockets.open.get_mut(&id).map(|own| own.has_sent_end = true));
        self.world().reach_peer(id, &self.as_sender(), |peer| peer.has_heard_end = true);
    }

    pub(crate) fn hang_up(&self, id: SocketId, aborts: bool) {
        self.world().close_socket(id, aborts, &self.as_sender());
    }

    /// A socket's own address, and that of its other end.
    #[doc(hidden)]
    pub fn socket_addresses(&self, id: SocketId) -> Option<(Rc<Address>, Option<Rc<Address>>)> {
        self.world().with_sockets(|sockets| match sockets.listeners.get(&id) {
            Some(listener) => Some((Rc::new(listener.address.clone()), None)),
            None => sockets.open.get(&id).map(|socket| (socket.local.clone(), Some(socket.remote.clone()))),
        })
    }

    /// Whether a connection to `address` would be taken.
    #[doc(hidden)]
    pub fn is_listened_to(&self, address: &Address) -> bool {
        self.world().with_sockets(|sockets| sockets.listener_for(address).is_some())
    }
}
