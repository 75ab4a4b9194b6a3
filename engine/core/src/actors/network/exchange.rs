//! The state of one fetch, from the call until its body has arrived.

use std::cell::{Cell, RefCell};

use crate::kernel::{EventKey, Ticket};
use crate::{Callback, EventLoop, Response, SiteId, TaskKey, Time};

impl Response {
    pub(super) fn exchange(&self) -> &Exchange {
        self.exchange.downcast_ref().expect("only the network makes responses")
    }
}

pub(super) struct Exchange {
    pub owner: EventLoop,
    pub site: SiteId,
    pub origin: String,
    /// Its URL, while it holds or wants the HTTP cache's lock on that.
    pub cache_key: RefCell<Option<String>>,
    pub latency: Time,
    pub sent: Time,
    /// Since when it has waited for a connection.
    pub queued: Cell<Time>,
    /// Whether its task waits for the body as well as the headers.
    pub whole: bool,
    pub task: Cell<Option<TaskKey>>,
    pub progress: Cell<Progress>,
    /// The connection, and since when it has had it.
    pub connection: Cell<(u32, Time)>,
    /// Whether its task has ended, before which no read settles.
    pub delivered: Cell<bool>,
    pub reader: RefCell<Option<Reader>>,
}

pub(super) enum Reader {
    /// Waits for the response's task to end.
    Early(Callback),
    /// Waits for the network.
    Pending(TaskKey),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    /// Waits for the cache's lock, at most until this event.
    Locked(EventKey),
    Queued,
    AtServer(EventKey),
    InTransit(Ticket),
    Loaded,
    Aborted,
}

/// The scheme, host and port of `url`; nothing for the page's own.
pub(super) fn origin_of(url: &str) -> String {
    let bare = url.split(['?', '#']).next().unwrap_or(url);
    let absolute = bare.split_once("//").filter(|(scheme, _)| !scheme.contains('/'));
    absolute.map_or(String::new(), |(scheme, rest)| {
        format!("{scheme}//{}", rest.split('/').next().unwrap_or(rest)).to_lowercase()
    })
}
