//! The actors beside a loop: the I/O pool, the network, arrivals from outside, ports and workers.

mod arrivals;
mod fair_share;
mod network;
mod pool;
mod ports;
mod workers;

use std::cell::RefCell;

pub use arrivals::{ArrivalReader, ArrivalRow, Request};
pub use network::{Response, Route};
pub(crate) use pool::{JobClass, Trip};
pub(crate) use ports::Letter;
pub use ports::{MessageSize, PortId};
pub use workers::Worker;
pub(crate) use workers::WorkerThread;

use crate::kernel::World;

#[derive(Default)]
pub(crate) struct Threads {
    pool: RefCell<pool::Pool>,
    network: RefCell<network::Network>,
    pub arrivals: RefCell<arrivals::Arrivals>,
    pub ports: RefCell<Vec<ports::Port>>,
    workers: RefCell<workers::Workers>,
}

impl Threads {
    /// Counts the waits that the end of the run cut short, and drops all that refers to a loop.
    pub fn wind_up(&self, world: &World) {
        let (pool, network, arrivals) = (self.pool.take(), self.network.take(), self.arrivals.take());
        pool.wind_up(world);
        network.wind_up(world);
        arrivals.wind_up(world);
        drop((self.ports.take(), self.workers.take()));
    }
}
