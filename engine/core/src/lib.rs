//! A discrete-event model of JavaScript event loops: Chromium's main thread, Node's loop and the
//! HTML standard's processing model, on a virtual clock.
//!
//! The *host* owns time, threads and task queues. A *guest* only runs code, in [`Callback`]s. Here
//! the guest is Rust: a 10 ms interval waits behind a 35 ms task.
//!
//! ```
//! use loopsim_core::{Callback, Config, Profile, Program, Simulation, Site, SiteId, Time};
//!
//! let mut config = Config::new(Profile::named("node")?);
//! config.until = Time::from_ms(100.0);
//! config.ideal = true;
//!
//! let outcome = Simulation::new(config).run(|_| {
//!     Ok(Program::new(Callback::new(SiteId::UNKNOWN, |event_loop, _| {
//!         let heartbeat = event_loop.site(Site::named("heartbeat"))?;
//!         event_loop.set_interval(Callback::new(heartbeat, |_, _| Ok(())), 10.0)?;
//!         Ok(event_loop.work(Time::from_ms(35.0))?)
//!     })))
//! });
//! assert_eq!(outcome.metrics["timer.lateness[heartbeat]"].max, 25.0);
//! # Ok::<(), loopsim_core::Failure>(())
//! ```
//!
//! What only one host has is behind [`EventLoop::node`] and [`EventLoop::browser`], so that a call for the
//! wrong host cannot be written:
//!
//! ```
//! use loopsim_core::{Callback, Config, Profile, Program, Scheduling, Simulation, SiteId, Time};
//!
//! let say = |word: &'static str| Callback::new(SiteId::UNKNOWN, move |event_loop, _| Ok(event_loop.print(word)?));
//! let main = Callback::new(SiteId::UNKNOWN, move |event_loop, _| {
//!     event_loop.fetch("/orders", true, say("response"))?;
//!     if let Some(node) = event_loop.node() {
//!         node.set_immediate(say("immediate"))?;
//!         node.next_tick(say("tick"))?;
//!     }
//!     if let Some(browser) = event_loop.browser() {
//!         browser.request_animation_frame(say("frame"))?;
//!         browser.post_task(say("posted"), Scheduling::default(), Time::ZERO)?;
//!     }
//!     Ok(())
//! });
//! for (host, order) in [("node", ["tick", "response", "immediate"]), ("html", ["posted", "response", "frame"])] {
//!     let mut config = Config::new(Profile::named(host)?);
//!     (config.ideal, config.replay) = (true, "typical".parse().ok());
//!     assert_eq!(Simulation::new(config).run(|_| Ok(Program::new(main.clone()))).lines, order);
//! }
//! # Ok::<(), loopsim_core::Failure>(())
//! ```
//!
//! What this documentation shows stays compatible. Hidden items serve loopsim's own interpreters.

mod actors;
mod chance;
mod config;
mod heap;
mod hosts;
mod kernel;
mod ledger;
mod liveness;
mod observe;
mod outcome;
mod profile;
mod simulation;
mod site;
mod summary;
mod task;
mod time;
mod value;

pub use actors::{MessageSize, Route, Worker};
pub use chance::{Choice, Distribution, Purpose, Replay};
pub use config::{Config, Limits};
pub use hosts::{Browser, Node, PoolWork};
pub use kernel::{
    Abrupt, Argument, Callback, Completion, EventLoop, Flow, Halt, PortId, Program, Request, Response,
    TaskKey, Thrown, TimerId,
};
pub use observe::{Event, Fate, Lane, MicroQueue, Observer, RequestId, Stage};
pub use outcome::{End, Failure, Finding, Outcome};
pub use profile::{Profile, Setting};
pub use simulation::Simulation;
pub use site::{Site, SiteId, Sites};
use summary::LowerBounds;
pub use summary::Summary;
pub use task::{Hold, Priority, Scheduling, Source, TaskId, TaskInfo, ThreadId, Urgency};
pub use time::{Time, parse_duration};
pub use value::Value;
#[doc(hidden)]
pub use {
    actors::{Address, Answer, AnswerReader, ArrivalReader, LoadRoute, SocketError},
    chance::Baseline,
    config::Limit,
    heap::{Growth, HeapUse, Metered},
    hosts::SocketEvent,
    kernel::{ArrivalRow, Context, Guest, Lifecycle, SocketId},
    ledger::Concern,
    liveness::Liveness,
    observe::CallStack,
    value::{Parameter, nearest, unknown},
};
