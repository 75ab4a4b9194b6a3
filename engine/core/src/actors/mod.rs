//! The actors beside a loop: the I/O pool, the network, sockets, arrivals from outside, limiters, ports and
//! workers. They know a loop's host only as a `Host`.

mod arrivals;
mod limiter;
mod network;
mod pool;
mod ports;
mod settings;
mod sockets;
mod workers;

use std::cell::RefCell;
use std::collections::BTreeMap;

pub use arrivals::ArrivalReader;
pub use network::Route;
pub(crate) use pool::{JobClass, Settings as PoolSettings, Trip};
pub(crate) use ports::Incoming;
pub use ports::MessageSize;
pub(crate) use settings::Settings;
pub(crate) use sockets::Readiness;
pub use sockets::{Address, Answer, AnswerReader, LoadRoute, SocketError};
pub use workers::Worker;

use crate::kernel::World;
use crate::{Config, ThreadId};

pub(crate) struct Actors {
    settings: Settings,
    /// By process.
    pools: RefCell<BTreeMap<ThreadId, pool::Pool>>,
    network: RefCell<network::Network>,
    arrivals: RefCell<arrivals::Arrivals>,
    limiters: RefCell<limiter::Limiters>,
    ports: RefCell<Vec<ports::Port>>,
    sockets: RefCell<sockets::Sockets>,
    workers: RefCell<workers::Workers>,
}

impl Actors {
    pub fn new(config: &Config, reader: Option<ArrivalReader>) -> Actors {
        let settings = config.profile.typed::<Settings>(config.ideal).expect("every host has them").clone();
        let (pools, network, arrivals, limiters, ports, workers) = Default::default();
        let sockets = RefCell::new(sockets::Sockets::new(&settings));
        let actors = Actors { settings, pools, network, arrivals, limiters, ports, sockets, workers };
        actors.arrivals.borrow_mut().reader = reader;
        actors
    }

    /// Counts the waits that the end of the run cut short, and drops all that refers to a loop.
    pub fn wind_up(&self, world: &World) {
        let (pools, network, arrivals) = (self.pools.take(), self.network.take(), self.arrivals.take());
        pools.into_values().for_each(|pool| pool.wind_up(world));
        network.judge_cost(world);
        network.wind_up(world);
        self.limiters.take().wind_up(world);
        arrivals.wind_up(world);
        drop((self.ports.take(), self.sockets.take(), self.workers.take()));
    }
}

impl World {
    pub(crate) fn actors(&self) -> &Actors {
        self.actors.downcast_ref().expect("a run is given its actors")
    }
}
