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
//!     Ok(Program::new(Callback::new(SiteId::UNKNOWN, |host, _| {
//!         let heartbeat = host.site(Site::named("heartbeat"))?;
//!         host.set_interval(Callback::new(heartbeat, |_, _| Ok(())), 10.0)?;
//!         Ok(host.work(Time::from_ms(35.0))?)
//!     })))
//! });
//! assert_eq!(outcome.metrics["timer.lateness[heartbeat]"].max, 25.0);
//! # Ok::<(), loopsim_core::Failure>(())
//! ```
//!
//! What this documentation shows stays compatible. Hidden items serve loopsim's own guests.

mod browser;
mod chance;
mod config;
mod guest;
mod heap;
mod kernel;
mod ledger;
mod node;
mod observe;
mod outcome;
mod profile;
mod site;
mod summary;
mod task;
mod threads;
mod time;
mod value;

pub use chance::{Distribution, Replay};
pub use config::{Config, Limits};
pub use guest::{Abrupt, Argument, Callback, Completion, Flow, Halt, Program, Thrown};
pub use kernel::{EventLoop, Simulation, TimerId};
pub use observe::{Event, Lane, MicroQueue, Observer, Stage};
pub use outcome::{End, Failure, Finding, Outcome};
pub use profile::{Profile, Setting};
pub use site::{Site, SiteId, Sites};
use summary::LowerBounds;
pub use summary::Summary;
pub use task::{Hold, Priority, Source, TaskId, TaskInfo, ThreadId};
pub use time::{Time, parse_duration};
pub use value::Value;
#[doc(hidden)]
pub use {
    browser::{PostOptions, Scheduling, Urgency},
    chance::{Baseline, Choice, Purpose},
    config::Limit,
    guest::{Guest, Lifecycle},
    heap::{HeapUse, Metered},
    kernel::{Context, TaskKey},
    ledger::Concern,
    node::PoolWork,
    threads::{ArrivalReader, ArrivalRow, MessageSize, PortId, Request, Response, Route, Worker},
    value::{Parameter, nearest, unknown},
};
