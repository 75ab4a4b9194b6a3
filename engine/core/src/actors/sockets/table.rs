//! The sockets of a run, and what each holds.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::load::Client;
use crate::EventLoop;
use crate::actors::Settings;
use crate::kernel::{Sender, SocketId};

/// Where a socket is: an IP address with a port, or a path without one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Address {
    pub host: String,
    /// To listen on 0 asks for a free one.
    pub port: Option<u16>,
}

impl Address {
    /// Whether a listener here takes what is sent to `other`.
    fn covers(&self, other: &Address) -> bool {
        let is_wildcard = self.host == "::" || (self.host == "0.0.0.0" && !other.host.contains(':'));
        self.port == other.port && (is_wildcard || self.host == other.host)
    }
}

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum SocketError {
    InUse,
    Refused,
    Reset,
    BrokenPipe,
}

impl SocketError {
    pub fn code(self) -> &'static str {
        match self {
            SocketError::InUse => "EADDRINUSE",
            SocketError::Refused => "ECONNREFUSED",
            SocketError::Reset => "ECONNRESET",
            SocketError::BrokenPipe => "EPIPE",
        }
    }
}

/// What epoll would report of a socket.
#[derive(Clone, Copy, Default)]
pub(crate) struct Readiness {
    pub readable: bool,
    pub writable: bool,
    /// Both directions have ended.
    pub hung_up: bool,
}

#[derive(Clone)]
pub(super) enum Owner {
    Loop(EventLoop),
    Client(Rc<Client>),
}

pub(super) struct Listener {
    pub owner: EventLoop,
    pub address: Address,
    /// The connections that have not been accepted.
    pub waiting: VecDeque<SocketId>,
}

pub(super) struct Socket {
    pub owner: Owner,
    /// Until that is closed.
    pub peer: Option<SocketId>,
    pub local: Rc<Address>,
    pub remote: Rc<Address>,
    /// Stands for this end's receive buffer and the other's send buffer together.
    pub inbox: VecDeque<u8>,
    /// Who sent the oldest of those bytes.
    pub sender: Sender,
    pub has_heard_end: bool,
    pub has_sent_end: bool,
    is_reset: bool,
    /// It is reported once.
    error: Option<SocketError>,
}

impl Socket {
    fn new(owner: Owner, peer: Option<SocketId>, local: Rc<Address>, remote: Rc<Address>) -> Socket {
        let (inbox, sender, has_heard_end, has_sent_end, is_reset, error) = Default::default();
        Socket { owner, peer, local, remote, inbox, sender, has_heard_end, has_sent_end, is_reset, error }
    }

    /// net/ipv4/tcp_input.c, `tcp_reset`.
    pub fn reset(&mut self) {
        if !std::mem::replace(&mut self.is_reset, true) {
            self.error = Some(if self.has_heard_end { SocketError::BrokenPipe } else { SocketError::Reset });
        }
    }

    /// What came before a reset can still be read, and so can an end.
    pub fn read(&mut self, most: usize) -> Option<Result<Vec<u8>, SocketError>> {
        let count = self.inbox.len().min(most);
        if count == 0 && !self.has_heard_end {
            return self.is_reset.then(|| self.error.take().map_or(Ok(Vec::new()), Err));
        }
        let (front, back) = self.inbox.as_slices();
        let in_front = front.len().min(count);
        let bytes = [&front[..in_front], &back[..count - in_front]].concat();
        self.inbox.drain(..count);
        if self.inbox.is_empty() {
            self.inbox.shrink_to_fit();
        }
        Some(Ok(bytes))
    }
}

#[derive(Default)]
pub(crate) struct Sockets {
    pub(super) open: FxHashMap<SocketId, Socket>,
    pub(super) listeners: BTreeMap<SocketId, Listener>,
    /// Those whose server does not listen yet.
    pub(super) early_loads: Vec<Rc<Client>>,
    made: u64,
    capacity: usize,
    first_port: u16,
    ports_given: u64,
}

impl Sockets {
    pub(in crate::actors) fn new(settings: &Settings) -> Sockets {
        let first_port = u16::try_from(settings.first_port.0).unwrap_or(u16::MAX);
        Sockets { capacity: settings.socket_buffer.0 as usize * 1024, first_port, ..Sockets::default() }
    }

    fn new_id(&mut self) -> SocketId {
        self.made += 1;
        SocketId(self.made)
    }

    fn free_port(&mut self) -> Option<u16> {
        let count = u64::from(u16::MAX - self.first_port) + 1;
        (0..count).find_map(|_| {
            let port = self.first_port + (self.ports_given % count) as u16;
            self.ports_given += 1;
            self.listeners.values().all(|listener| listener.address.port != Some(port)).then_some(port)
        })
    }

    pub(super) fn listener_for(&self, address: &Address) -> Option<SocketId> {
        self.listeners.iter().find(|(_, listener)| listener.address.covers(address)).map(|(id, _)| *id)
    }

    pub(super) fn bind(&mut self, mut listener: Listener) -> Result<SocketId, SocketError> {
        let address = &mut listener.address;
        if address.port == Some(0) {
            address.port = Some(self.free_port().ok_or(SocketError::InUse)?);
        }
        if self
            .listeners
            .values()
            .any(|other| other.address.covers(address) || address.covers(&other.address))
        {
            return Err(SocketError::InUse);
        }
        let id = self.new_id();
        self.listeners.insert(id, listener);
        Ok(id)
    }

    /// Gives the new socket, and the listener that has taken it.
    pub(super) fn connect(
        &mut self,
        owner: Owner,
        to: &Address,
    ) -> (SocketId, Option<(SocketId, EventLoop)>) {
        let from = Rc::new(Address { host: to.host.clone(), port: to.port.and_then(|_| self.free_port()) });
        let (own, other, found, to) =
            (self.new_id(), self.new_id(), self.listener_for(to), Rc::new(to.clone()));
        let mut socket = Socket::new(owner, found.and(Some(other)), from.clone(), to.clone());
        let listener = found.and_then(|id| Some((id, self.listeners.get_mut(&id)?)));
        let listener = listener.map(|(id, listener)| {
            listener.waiting.push_back(other);
            self.open.insert(other, Socket::new(Owner::Loop(listener.owner.clone()), Some(own), to, from));
            (id, listener.owner.clone())
        });
        if listener.is_none() {
            (socket.is_reset, socket.error) = (true, Some(SocketError::Refused));
        }
        self.open.insert(own, socket);
        (own, listener)
    }

    pub fn accept(&mut self, listener: SocketId) -> Option<SocketId> {
        self.listeners.get_mut(&listener)?.waiting.pop_front()
    }

    pub fn take_error(&mut self, id: SocketId) -> Option<SocketError> {
        self.open.get_mut(&id)?.error.take()
    }

    /// Who sent the bytes that wait to be read, if any do.
    pub fn sender_to(&self, id: SocketId) -> Option<Sender> {
        self.open.get(&id).filter(|socket| !socket.inbox.is_empty()).map(|socket| socket.sender.clone())
    }

    fn room(&self, socket: &Socket) -> usize {
        let unread = socket.peer.and_then(|peer| self.open.get(&peer)).map_or(0, |peer| peer.inbox.len());
        self.capacity.saturating_sub(unread)
    }

    pub(super) fn room_to_write(&mut self, id: SocketId) -> Result<usize, SocketError> {
        match self.open.get(&id) {
            Some(socket) if !socket.is_reset && !socket.has_sent_end => Ok(self.room(socket)),
            _ => Err(self.take_error(id).unwrap_or(SocketError::BrokenPipe)),
        }
    }

    /// net/ipv4/tcp.c, `tcp_poll`: a writer is woken when the room is half of what is queued.
    pub fn readiness(&self, id: SocketId) -> Readiness {
        let Some(socket) = self.open.get(&id) else {
            let readable = self.listeners.get(&id).is_some_and(|listener| !listener.waiting.is_empty());
            return Readiness { readable, ..Readiness::default() };
        };
        Readiness {
            readable: !socket.inbox.is_empty() || socket.has_heard_end || socket.is_reset,
            writable: socket.is_reset || self.room(socket) * 3 >= self.capacity,
            hung_up: socket.is_reset || (socket.has_heard_end && socket.has_sent_end),
        }
    }
}
