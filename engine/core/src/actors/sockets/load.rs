//! A client on another machine, which sends requests at Poisson times whether or not the earlier ones have been
//! answered. Each goes on the connection that was freed last, or else on a new one.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::table::{Address, Owner};
use crate::chance::{Family, Stream};
use crate::kernel::{Arrival, Sender, SocketId, World};
use crate::{Distribution, End, Event, EventLoop, Failure, Flow, SiteId, Time};

/// How a request was answered.
#[doc(hidden)]
pub struct Answer {
    pub failed: bool,
    /// Whether its connection can carry another.
    pub keeps_alive: bool,
}

/// Finds the end of one answer, in whatever protocol.
#[doc(hidden)]
pub trait AnswerReader {
    /// Takes the bytes that have come, or none at the end of the stream, where it has to give its verdict.
    fn read(&mut self, bytes: &[u8]) -> Option<Answer>;
}

/// One kind of request.
#[doc(hidden)]
pub struct LoadRoute {
    pub label: SiteId,
    pub share: f64,
    pub request: Vec<u8>,
    pub new_reader: Box<dyn Fn() -> Box<dyn AnswerReader>>,
}

struct Exchange {
    arrival: Rc<Arrival>,
    reader: Box<dyn AnswerReader>,
}

pub(super) struct Client {
    /// The loop that asked for the load, which waits for the server to listen.
    starter: EventLoop,
    port: Option<u16>,
    /// A path, or the address that the server turned out to listen on.
    host: RefCell<Option<String>>,
    routes: Vec<LoadRoute>,
    gap: Distribution,
    source: u64,
    sent: Cell<u64>,
    /// The mix has a stream of its own, so that another rate gives the same requests.
    times: RefCell<Stream>,
    mix: RefCell<Stream>,
    busy: RefCell<FxHashMap<SocketId, Exchange>>,
    /// Each with the time when it was freed, the oldest first.
    idle: RefCell<VecDeque<(SocketId, Time)>>,
}

impl Client {
    fn wait_for_next(self: Rc<Self>, world: &World) {
        let gap = Time::from_ms(self.gap.sample(&mut self.times.borrow_mut()));
        world.at(world.now() + gap, move |world| {
            self.send_next(world);
            self.wait_for_next(world);
        });
    }

    fn pick_route(&self) -> &LoadRoute {
        let mut left =
            self.mix.borrow_mut().fraction() * self.routes.iter().map(|route| route.share).sum::<f64>();
        let picked = self.routes.iter().find(|route| {
            left -= route.share;
            left < 0.0
        });
        picked.unwrap_or(&self.routes[0])
    }

    fn send_next(self: &Rc<Self>, world: &World) {
        let (route, index) = (self.pick_route(), self.sent.replace(self.sent.get() + 1));
        let address = Address { host: self.host.borrow().clone().unwrap_or_default(), port: self.port };
        let reused = self.take_idle(world);
        if reused.is_none() && !self.starter.is_listened_to(&address) {
            return world.refuse_request(route.label);
        }
        let arrival = world.open_request(route.label, self.source, index);
        arrival.may_be_outlived();
        let sender = Sender { arrival: Some(arrival.clone()), ..Sender::default() };
        let (request, tasks_before) = (arrival.id, world.tasks_scheduled.get());
        let id = reused.unwrap_or_else(|| world.connect(Owner::Client(self.clone()), &address, &sender));
        self.busy.borrow_mut().insert(id, Exchange { arrival, reader: (route.new_reader)() });
        world.transmit(id, &route.request, &Sender { label: Some(route.label), ..sender });
        // A server that has paused the connection gets no task.
        let task = Some(world.tasks_scheduled.get()).filter(|last| *last > tasks_before).unwrap_or_default();
        world.emit(Event::RequestArrived { request, task });
    }

    /// It gives up old connections before a server would, so that no request meets one as it closes.
    fn take_idle(&self, world: &World) -> Option<SocketId> {
        let oldest = world.now() - world.actors().settings.load_idle;
        loop {
            let Some((id, _)) = self.idle.borrow_mut().pop_front_if(|(_, freed)| *freed < oldest) else {
                break;
            };
            world.close_socket(id, false, &Sender::default());
        }
        let mut idle = self.idle.borrow_mut();
        std::iter::from_fn(|| idle.pop_back())
            .map(|(id, _)| id)
            .find(|id| world.with_sockets(|sockets| sockets.open.contains_key(id)))
    }

    /// Reads at once whatever the server has sent.
    pub(super) fn hear(&self, world: &World, id: SocketId, sender: &Sender) {
        while let Some(read) = world.with_sockets(|sockets| sockets.open.get_mut(&id)?.read(usize::MAX)) {
            let exchange = self.busy.borrow_mut().remove(&id);
            let Some(mut exchange) = exchange else {
                return world.close_socket(id, false, &Sender::default());
            };
            let broken = Answer { failed: true, keeps_alive: false };
            match read.map_or(Some(broken), |bytes| exchange.reader.read(&bytes)) {
                None => _ = self.busy.borrow_mut().insert(id, exchange),
                Some(answer) => {
                    world.end_request(exchange.arrival.ticket, sender.thread, answer.failed);
                    if answer.keeps_alive {
                        self.idle.borrow_mut().push_back((id, world.now()));
                    } else {
                        world.close_socket(id, false, &Sender::default());
                    }
                }
            }
        }
    }

    /// The address to send to, once a server listens there.
    fn find_server(&self, world: &World) -> Option<String> {
        let host = world.with_sockets(|sockets| {
            let mut addresses = sockets.listeners.values().map(|listener| &listener.address);
            let is_meant = |host: &String| self.host.borrow().as_ref().is_none_or(|path| path == host);
            addresses.find(|at| at.port == self.port && is_meant(&at.host)).map(|at| at.host.clone())
        })?;
        Some(if matches!(host.as_str(), "::" | "0.0.0.0") { "127.0.0.1".to_owned() } else { host })
    }
}

impl World {
    /// Starts each load whose server now listens.
    pub(super) fn start_loads(&self) {
        for client in self.with_sockets(|sockets| std::mem::take(&mut sockets.early_loads)) {
            match client.find_server(self) {
                Some(host) => {
                    client.host.replace(Some(host));
                    client.starter.keep_alive(false);
                    client.wait_for_next(self);
                }
                None => self.with_sockets(|sockets| sockets.early_loads.push(client)),
            }
        }
    }
}

impl EventLoop {
    /// Sends requests to the server at a port or else a path, from when it listens. There is at least one route.
    /// The load keeps no loop alive: the server does.
    #[doc(hidden)]
    pub fn send_load(&self, server: Result<u16, String>, per_second: f64, routes: Vec<LoadRoute>) -> Flow {
        let (world, site) = (self.world(), routes[0].label);
        let source = self.new_source(routes.iter().map(|route| route.label), true)?;
        let stream = |item| RefCell::new(Stream::new(self.config().seed, Family::ArrivalTimes, source, item));
        let place = server.as_ref().map_or_else(|path| format!("`{path}`"), |port| format!("port {port}"));
        let client = Rc::new(Client {
            starter: self.clone(),
            port: server.as_ref().ok().copied(),
            host: RefCell::new(server.err()),
            routes,
            gap: Distribution::exponential((1000.0 / per_second).min(f64::MAX)),
            source,
            sent: Cell::new(0),
            times: stream(0),
            mix: stream(1),
            busy: RefCell::default(),
            idle: RefCell::default(),
        });
        self.keep_alive(true);
        world.with_sockets(|sockets| sockets.early_loads.push(client.clone()));
        world.start_loads();
        world.at(self.config().until, move |world| {
            if world
                .with_sockets(|sockets| sockets.early_loads.iter().any(|early| Rc::ptr_eq(early, &client)))
            {
                let failure = Failure::input(format!("the load found no server that listens on {place}"));
                world.fail(End::Error, world.place(failure, site));
            }
        });
        Ok(())
    }
}
