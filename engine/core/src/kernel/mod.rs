//! What every host shares: the clock and its agenda, tasks, microtasks, timers and the script's own tools.
//! It names no host, and knows each only as a [`Host`].

mod agenda;
mod argument;
mod beat_series;
mod beats;
mod calendar;
mod call_stack;
mod cores;
mod coroutine;
mod errors;
mod event_loop;
mod fair_share;
mod guard;
mod guest;
mod host;
mod microtasks;
mod running;
mod serving;
mod settings;
mod shares;
mod tasks;
mod timers;
mod tools;
mod wind_up;
mod world;

pub(crate) use agenda::EventKey;
pub use argument::{Argument, ArrivalRow, Request, Response};
pub(crate) use calendar::Calendar;
pub(crate) use coroutine::WorkerThread;
pub use event_loop::EventLoop;
pub(crate) use fair_share::{FairShare, Ticket};
pub use guest::{Abrupt, Callback, Completion, Flow, Guest, Halt, Lifecycle, Program, Thrown};
pub(crate) use host::{Host, Origin, Sender};
pub use host::{PortId, SocketId};
pub use microtasks::Context;
pub(crate) use serving::Arrival;
pub(crate) use settings::Settings;
pub use tasks::TaskKey;
pub(crate) use tasks::{Body, Task, Tasks};
pub(crate) use timers::Timer;
pub use timers::TimerId;
pub(crate) use world::World;
