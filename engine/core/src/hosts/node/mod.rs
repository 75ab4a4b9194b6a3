//! Node as a host. Its loop is in `turn`.

mod errors;
mod first_use;
mod immediates;
mod poll;
mod pool_work;
mod process;
mod settings;
mod stream_events;
mod streams;
mod timer_lists;
mod timers;
mod turn;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use first_use::FirstUse;
pub use pool_work::PoolWork;
pub(super) use settings::{Settings, VERSIONS};
pub use streams::SocketEvent;

use crate::kernel::{Body, Host, Origin, Sender, SocketId, Timer};
use crate::profile::Policy;
use crate::{Callback, Config, EventLoop, Flow, MicroQueue, PortId, Source, TaskKey, Thrown, Time};

#[derive(Default)]
struct State {
    /// The cached loop time, in whole milliseconds, and where in its millisecond the script began.
    clock_ms: i64,
    clock_phase: Time,
    lists: timer_lists::Lists,
    immediates: immediates::Immediates,
    poll: poll::Poll,
    /// Open ports, in the order that poll visits them.
    ports: VecDeque<PortId>,
    streams: streams::Streams,
    closing: Vec<TaskKey>,
    /// Whether the last callback returned. One that threw forfeits its drain.
    drain_is_due: bool,
    /// Set when a throwing tick abandons a drain.
    tick_threw: bool,
    used: [bool; FirstUse::COUNT],
    /// When this loop last gave the pool a job.
    pool_used: Option<Time>,
    exiting: bool,
}

pub(crate) struct NodeHost {
    settings: Settings,
    state: RefCell<State>,
}

/// A loop of Node, with its ticks, immediates, pool and process. [`EventLoop::node`] gives one.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    event_loop: &'a EventLoop,
    settings: &'a Settings,
    state: &'a RefCell<State>,
}

impl Deref for Node<'_> {
    type Target = EventLoop;

    fn deref(&self) -> &EventLoop {
        self.event_loop
    }
}

impl EventLoop {
    /// What only Node has; `None` on any other host.
    pub fn node(&self) -> Option<Node<'_>> {
        self.host::<NodeHost>().map(|host| host.on(self))
    }
}

impl NodeHost {
    /// `None` if the profile is another host's.
    pub fn for_run(config: &Config) -> Option<Box<dyn Host>> {
        config.profile.typed(config.ideal).map(NodeHost::boxed)
    }

    fn boxed(settings: &Settings) -> Box<dyn Host> {
        Box::new(NodeHost { settings: settings.clone(), state: RefCell::default() })
    }

    fn on<'a>(&'a self, event_loop: &'a EventLoop) -> Node<'a> {
        Node { event_loop, settings: &self.settings, state: &self.state }
    }
}

impl Node<'_> {
    /// A task that does what `steps` says.
    fn steps(steps: impl FnOnce(Node) -> Flow + 'static) -> Body {
        Body::steps(|event_loop| event_loop.node().map_or(Ok(()), steps))
    }
}

impl Host for NodeHost {
    fn for_worker(&self) -> Box<dyn Host> {
        NodeHost::boxed(&self.settings)
    }

    fn run(&self, event_loop: &EventLoop, script: TaskKey, is_module: bool) -> Flow {
        let ending = self.on(event_loop).run_process(script, is_module);
        self.on(event_loop).abandon_sockets();
        ending
    }

    fn accept(&self, _: &EventLoop, key: TaskKey, origin: Origin) {
        self.state.borrow_mut().poll.signal(key, origin);
    }

    fn whole_delay(&self, delay_ms: f64) -> i64 {
        timers::whole_delay(delay_ms, self.settings.min_delay.0)
    }

    fn arm_timer(&self, event_loop: &EventLoop, timer: Timer, callback: Callback) -> Flow {
        self.on(event_loop).arm_timer(timer, callback)
    }

    fn fire_timer(&self, event_loop: &EventLoop, callback: Callback, repeats: bool, _: Time) -> Flow {
        self.on(event_loop).fire_timer(callback, repeats)
    }

    fn timer_cleared(&self, event_loop: &EventLoop, whole_ms: i64, referenced: bool) {
        self.on(event_loop).unenroll(whole_ms, referenced);
    }

    fn after_callback(&self, event_loop: &EventLoop, returned: bool) -> Flow {
        self.state.borrow_mut().drain_is_due = returned;
        if event_loop.world().settings.microtasks == Policy::Auto { event_loop.checkpoint() } else { Ok(()) }
    }

    fn drained_words(&self) -> [&'static str; 2] {
        ["microtask or tick", "microtasks and ticks"]
    }

    fn uncaught(&self, event_loop: &EventLoop, error: &Rc<dyn Thrown>) -> Flow {
        self.on(event_loop).uncaught(error, false)
    }

    fn network_source(&self) -> Source {
        Source::Io
    }

    fn defers_early_reads(&self) -> bool {
        false
    }

    fn read_loaded_body(&self, event_loop: &EventLoop, reader: Callback) -> Flow {
        // A body is a stream within the process, and needs no further turn of the loop.
        event_loop.queue_in(MicroQueue::Tick, reader, event_loop.context())
    }

    fn before_channel(&self, event_loop: &EventLoop) -> Flow {
        self.on(event_loop).charge_first_use(FirstUse::Channel)
    }

    fn port_opened(&self, port: PortId) {
        self.state.borrow_mut().ports.push_back(port);
    }

    fn port_ready(&self, _: &EventLoop, port: PortId) {
        self.state.borrow_mut().poll.signal_port(port);
    }

    fn port_closed(&self, event_loop: &EventLoop, port: PortId) -> Flow {
        self.on(event_loop).queue_port_close(port)
    }

    fn socket_changed(&self, event_loop: &EventLoop, socket: SocketId, sender: &Sender) {
        // It fails only by ending the run, which every loop then finds out.
        let _ = self.on(event_loop).notice(socket, sender);
    }

    fn release(&self) {
        drop(self.state.take());
    }
}
