//! What every host shares: the clock and its agenda, tasks, microtasks, timers and the script's own tools.

mod agenda;
mod basics;
mod beats;
mod calendar;
mod errors;
mod event_loop;
mod guard;
mod microtasks;
mod running;
mod simulation;
mod tasks;
mod timers;
mod world;

pub(crate) use agenda::EventKey;
pub(crate) use calendar::Calendar;
pub use event_loop::EventLoop;
pub use microtasks::Context;
pub use simulation::Simulation;
pub use tasks::TaskKey;
pub(crate) use tasks::{Body, Task, Tasks};
pub(crate) use timers::Timer;
pub use timers::TimerId;
pub(crate) use world::World;
