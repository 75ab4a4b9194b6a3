//! The network thread: routes, a limited set of connections, latency and shared bandwidth.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::fair_share::{FairShare, Ticket};
use crate::kernel::{Body, EventKey, World};
use crate::ledger::Metric;
use crate::node::Channel;
use crate::{
    Argument, Callback, Completion, Concern, Event, EventLoop, Flow, Hold, Lane, MicroQueue, Purpose,
};
use crate::{SiteId, Source, TaskKey, Time};

/// How a path is answered.
#[derive(Clone)]
pub struct Route {
    /// The server's time to the headers, asked anew for each request.
    pub latency: Rc<dyn Fn() -> Completion<Time>>,
    pub status: u16,
    pub body: Rc<str>,
    /// What travels, if not the body's own length.
    pub bytes: Option<f64>,
}

/// One fetch, from the call until its body has arrived.
pub struct Response {
    pub status: u16,
    pub body: Rc<str>,
    pub bytes: f64,
    owner: EventLoop,
    site: SiteId,
    latency: Time,
    sent: Time,
    /// Whether its task waits for the body as well as the headers.
    whole: bool,
    task: Cell<Option<TaskKey>>,
    progress: Cell<Progress>,
    /// The connection, and since when it has had it.
    connection: Cell<(u32, Time)>,
    /// Whether its task has ended, before which no read settles.
    delivered: Cell<bool>,
    reader: RefCell<Option<Reader>>,
}

enum Reader {
    /// Waits for the response's task to end.
    Early(Callback),
    /// Waits for the network.
    Pending(TaskKey),
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Queued,
    AtServer(EventKey),
    InTransit(Ticket),
    Loaded,
    Aborted,
}

#[derive(Default)]
pub(super) struct Network {
    routes: BTreeMap<String, Route>,
    used: bool,
    waiting: VecDeque<Rc<Response>>,
    /// Whom each open connection serves, and those that are idle.
    connections: Vec<Option<Rc<Response>>>,
    idle: Vec<u32>,
    /// When the network thread has dealt with the requests given to it so far.
    free_at: Time,
    transfers: FairShare<Rc<Response>>,
}

#[doc(hidden)]
impl EventLoop {
    pub fn route(&self, path: &str, route: Route) {
        let _replaced = self.world().threads.network.borrow_mut().routes.insert(path.to_owned(), route);
    }

    /// The route of the whole URL, else of the URL without its query, else of its path alone.
    fn route_for(&self, url: &str, site: SiteId) -> Route {
        let bare = url.split(['?', '#']).next().unwrap_or(url);
        let path = bare.split_once("://").and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]));
        let routes = &self.world().threads.network.borrow().routes;
        [url, bare, path.unwrap_or(bare)].iter().find_map(|key| routes.get(*key).cloned()).unwrap_or_else(
            || {
                self.notice(
                    Concern::UnroutedFetch,
                    site,
                    &format!("`{url}` has no route, so it answered 200 with {{}} at once"),
                );
                Route { latency: Rc::new(|| Ok(Time::ZERO)), status: 200, body: "{}".into(), bytes: None }
            },
        )
    }

    /// Requests `url`. `callback` gets the response with its headers or, if `whole`, with its last byte.
    pub fn fetch(&self, url: &str, whole: bool, callback: Callback) -> Completion<Rc<Response>> {
        let (world, site) = (self.world(), callback.site);
        let Route { latency, status, body, bytes } = self.route_for(url, site);
        let latency = latency()?;
        let is_first = !std::mem::replace(&mut world.threads.network.borrow_mut().used, true);
        self.compute(
            world.settings.fetch_call + if is_first { world.settings.fetch_first } else { Time::ZERO },
        )?;
        let response = Rc::new(Response {
            bytes: bytes.unwrap_or(body.len() as f64),
            status,
            body,
            owner: self.clone(),
            site,
            latency,
            sent: self.now(),
            whole,
            task: Cell::new(None),
            progress: Cell::new(Progress::Queued),
            connection: Cell::default(),
            delivered: Cell::new(false),
            reader: RefCell::new(None),
        });
        let delivered = response.clone();
        let task = self.draft(
            self.network_source(),
            site,
            Body::steps(move |host| host.deliver(delivered, &callback)),
        );
        response.task.set(Some(self.expect(task, Hold::Connection, latency)?));
        let mut network = world.threads.network.borrow_mut();
        network.waiting.push_back(response.clone());
        network.connect(world);
        Ok(response)
    }

    pub(crate) fn network_source(&self) -> Source {
        if self.is_node() { Source::Io } else { Source::Networking }
    }

    fn deliver(&self, response: Rc<Response>, callback: &Callback) -> Flow {
        self.compute(self.world().settings.response)?;
        // Node's reads are streams within the process, and need no further turn of the loop.
        response.delivered.set(self.is_node());
        self.call(callback, Argument::Response(response.clone()))?;
        response.delivered.set(true);
        match response.reader.take() {
            Some(Reader::Early(reader)) => self.read_body(&response, reader),
            other => {
                response.reader.replace(other);
                Ok(())
            }
        }
    }

    /// Calls `callback` when the body can be had. In a browser that is one more task, queued by the
    /// call or, if the read began in the response's own task, as that ends (recorded).
    pub fn read_body(&self, response: &Response, callback: Callback) -> Flow {
        if !response.delivered.get() {
            response.reader.replace(Some(Reader::Early(callback)));
            return Ok(());
        }
        match response.progress.get() {
            Progress::Aborted => Ok(()),
            Progress::Loaded => self.read_loaded_body(callback),
            _ => {
                let task = self.draft_call(self.network_source(), with_body_cost(callback));
                response.reader.replace(Some(Reader::Pending(self.expect(
                    task,
                    Hold::Transit,
                    Time::ZERO,
                )?)));
                Ok(())
            }
        }
    }

    /// The same for a response that has been delivered and loaded, which a guest need not keep.
    pub fn read_loaded_body(&self, callback: Callback) -> Flow {
        if self.is_node() {
            return self.queue_in(MicroQueue::Tick, with_body_cost(callback), self.context());
        }
        self.post(self.draft_call(Source::Networking, with_body_cost(callback))).map(drop)
    }

    /// Withdraws a fetch's tasks and frees its connection.
    pub fn abort_fetch(&self, response: &Response) {
        let world = self.world();
        let reading = if let Some(Reader::Pending(key)) = response.reader.take() { Some(key) } else { None };
        response.task.get().into_iter().chain(reading).for_each(|key| self.cancel_task(key));
        let mut network = world.threads.network.borrow_mut();
        match response.progress.replace(Progress::Aborted) {
            Progress::AtServer(event) => world.cancel(Some(event)),
            Progress::InTransit(ticket) => drop(network.transfers.remove(world.now(), ticket)),
            Progress::Queued | Progress::Loaded | Progress::Aborted => return,
        }
        network.disconnect(world, response);
    }
}

fn with_body_cost(callback: Callback) -> Callback {
    Callback::new(callback.site, move |host, argument| {
        host.compute(host.world().settings.body)?;
        (callback.code)(host, argument)
    })
}

impl Network {
    /// Gives connections to waiting requests, in order (client_socket_pool_manager.cc).
    fn connect(&mut self, world: &World) {
        let (settings, now) = (&world.settings, world.now());
        let most = settings.connections.0 as usize;
        while !self.idle.is_empty() || most == 0 || self.connections.len() < most {
            let Some(response) = self.waiting.pop_front() else { break };
            if response.progress.get() == Progress::Aborted {
                continue;
            }
            let (connection, setup) = self
                .idle
                .pop()
                .map_or((self.connections.len() as u32, settings.connect), |idle| (idle, Time::ZERO));
            self.connections.resize(self.connections.len().max(connection as usize + 1), None);
            self.connections[connection as usize] = Some(response.clone());
            response.connection.set((connection, now));
            world.sample(Metric::NetworkWait, response.site, now - response.sent);
            if now > response.sent {
                let victim = response.task.get().map(TaskKey::id);
                world.note(Concern::ConnectionQueue, response.site, now - response.sent, victim, String::new);
            }
            self.free_at = self.free_at.max(now) + world.jitter(Purpose::Network, settings.request + setup);
            let answered = response.clone();
            let event =
                world.at(self.free_at + response.latency, move |world| headers_arrive(world, answered));
            response.progress.set(Progress::AtServer(event));
        }
    }

    fn disconnect(&mut self, world: &World, response: &Response) {
        tell_span(world, response);
        let (connection, _) = response.connection.get();
        self.connections[connection as usize] = None;
        self.idle.push(connection);
        self.transfers.set_alarm(world, 1, body_arrives);
        self.connect(world);
    }

    pub fn wind_up(self, world: &World) {
        for response in self.connections.iter().flatten() {
            tell_span(world, response);
        }
        let waiting = self.waiting.iter().filter(|response| response.progress.get() == Progress::Queued);
        waiting
            .filter(|_| world.was_cut_short())
            .for_each(|response| world.censor(Metric::NetworkWait, response.site, response.sent));
    }
}

fn tell_span(world: &World, response: &Response) {
    let ((connection, started), task) =
        (response.connection.get(), response.task.get().map_or(0, TaskKey::id));
    world.tell(Event::Span { lane: Lane::Connection(connection), started, site: response.site, task });
}

fn headers_arrive(world: &World, response: Rc<Response>) {
    // A body that fits in the headers' packet has no transit of its own.
    const PACKET_BYTES: f64 = 1400.0;
    let bits = if response.bytes <= PACKET_BYTES { 0.0 } else { response.bytes * 8.0 };
    let mut network = world.threads.network.borrow_mut();
    let ticket = network.transfers.add(
        world.now(),
        Time::from_ms(bits / world.settings.bandwidth.0 / 1e3),
        response.clone(),
    );
    response.progress.set(Progress::InTransit(ticket));
    network.transfers.set_alarm(world, 1, body_arrives);
    if !response.whole {
        send_to_loop(world, &response);
    }
}

fn body_arrives(world: &World) {
    let mut network = world.threads.network.borrow_mut();
    let Some(response) = network.transfers.take_first(world.now()) else { return };
    response.progress.set(Progress::Loaded);
    if response.whole {
        send_to_loop(world, &response);
    }
    if let Some(Reader::Pending(key)) = &*response.reader.borrow() {
        response.owner.hand_over(*key, Channel::Socket, Time::ZERO);
    }
    network.disconnect(world, &response);
}

fn send_to_loop(world: &World, response: &Response) {
    let (owner, task, held) =
        (response.owner.clone(), response.task.get(), response.connection.get().1 - response.sent);
    let arrival = world.now() + world.jitter(Purpose::Network, world.settings.response_hop);
    world.at(arrival, move |_| task.into_iter().for_each(|key| owner.hand_over(key, Channel::Socket, held)));
}
