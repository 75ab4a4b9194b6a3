//! What the kernel and the actors ask of a host.

use std::any::Any;
use std::rc::Rc;

use super::{Arrival, Callback, Context, EventLoop, Flow, TaskKey, Thrown, Timer};
use crate::{Priority, SiteId, Source, TaskId, ThreadId, Time};

/// Which other thread has made a task ready.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Pool,
    /// The network, the user or the display.
    Outside,
}

/// Names a message port of a run. The two ends of a channel differ in their last bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PortId(pub u32);

impl PortId {
    /// The other end of its channel.
    pub fn peer(self) -> PortId {
        PortId(self.0 ^ 1)
    }
}

/// Names a socket of a run. No number is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct SocketId(pub u64);

/// Who has changed a socket. The task that hears of it follows from the sender's, and serves the same request.
#[derive(Clone, Default)]
pub(crate) struct Sender {
    pub thread: ThreadId,
    pub task: Option<TaskId>,
    pub arrival: Option<Rc<Arrival>>,
    /// A name for that task, in place of the socket's.
    pub label: Option<SiteId>,
}

impl Sender {
    pub fn context(&self) -> Context {
        Context { arrival: self.arrival.clone(), ..Context::default() }
    }
}

/// The rules and the queues of one loop. The kernel keeps tasks, and a host decides when each runs.
pub(crate) trait Host: Any {
    /// Runs the main script's task, and then turns until nothing is left.
    fn run(&self, event_loop: &EventLoop, script: TaskKey, is_module: bool) -> Flow;

    /// A new host of the same kind.
    fn for_worker(&self) -> Box<dyn Host>;

    fn priority(&self, _source: Source) -> Priority {
        Priority::Normal
    }

    /// Puts a task that another thread has made ready where the loop will find it.
    fn accept(&self, event_loop: &EventLoop, key: TaskKey, origin: Origin);

    /// The whole milliseconds that a timer's delay becomes.
    fn whole_delay(&self, delay_ms: f64) -> i64;

    fn arm_timer(&self, event_loop: &EventLoop, timer: Timer, callback: Callback) -> Flow;

    /// Calls back the running timer, which was `due` then, and sets it again if it `repeats`.
    fn fire_timer(&self, event_loop: &EventLoop, callback: Callback, repeats: bool, due: Time) -> Flow;

    fn timer_cleared(&self, _event_loop: &EventLoop, _whole_ms: i64, _referenced: bool) {}

    /// The script's stack has emptied, because a callback has `returned` or thrown.
    fn after_callback(&self, event_loop: &EventLoop, returned: bool) -> Flow;

    fn after_checkpoint(&self, _event_loop: &EventLoop) -> Flow {
        Ok(())
    }

    /// What its drains run, in the singular and the plural.
    fn drained_words(&self) -> [&'static str; 2] {
        ["microtask", "microtasks"]
    }

    /// Decides what follows an exception that the script did not catch.
    fn uncaught(&self, event_loop: &EventLoop, error: &Rc<dyn Thrown>) -> Flow;

    /// The source of responses and of arrivals.
    fn network_source(&self) -> Source;

    /// Whether a body that is read in its response's own task waits for that task to end.
    fn defers_early_reads(&self) -> bool;

    /// Has `reader` called for a body that has arrived.
    fn read_loaded_body(&self, event_loop: &EventLoop, reader: Callback) -> Flow;

    /// The script is about to make a channel.
    fn before_channel(&self, _event_loop: &EventLoop) -> Flow {
        Ok(())
    }

    fn port_opened(&self, _port: PortId) {}

    /// A port has something in its inbox.
    fn port_ready(&self, event_loop: &EventLoop, port: PortId);

    fn port_delivered(&self, _event_loop: &EventLoop, _port: PortId) {}

    fn port_closed(&self, event_loop: &EventLoop, port: PortId) -> Flow;

    /// One of its sockets may have become readable or writable.
    fn socket_changed(&self, _event_loop: &EventLoop, _socket: SocketId, _sender: &Sender) {}

    /// The run is over: counts the waits that only the host knows of.
    fn wind_up(&self, _event_loop: &EventLoop) {}

    /// Drops every callback that it holds.
    fn release(&self);
}
