//! The network thread: routes, a limited set of connections, latency and shared bandwidth.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::fair_share::{FairShare, Ticket};
use crate::kernel::{Body, EventKey, Origin, World};
use crate::ledger::Metric;
use crate::{Argument, Callback, Completion, Concern, Event, EventLoop, Flow, Hold, Lane, Purpose, Response};
use crate::{SiteId, TaskKey, Time};

/// How a path is answered.
#[derive(Clone)]
#[non_exhaustive]
pub struct Route {
    /// The server's time to the headers, asked anew for each request.
    pub latency: Rc<dyn Fn() -> Completion<Time>>,
    /// The HTTP status.
    pub status: u16,
    /// The text of the answer.
    pub body: Rc<str>,
    /// What travels, if not the body's own length.
    pub bytes: Option<f64>,
}

impl Route {
    /// A route that answers with `status` and `body` after `latency`.
    pub fn new(
        latency: Rc<dyn Fn() -> Completion<Time>>,
        status: u16,
        body: &str,
        bytes: Option<f64>,
    ) -> Route {
        Route { latency, status, body: body.into(), bytes }
    }
}

impl Response {
    fn exchange(&self) -> &Exchange {
        self.exchange.downcast_ref().expect("only the network makes responses")
    }
}

/// One fetch, from the call until its body has arrived.
struct Exchange {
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

impl EventLoop {
    /// Says how a fetch of `path` is answered.
    pub fn route(&self, path: &str, route: Route) {
        let _replaced = self.world().actors().network.borrow_mut().routes.insert(path.to_owned(), route);
    }

    /// The route of the whole URL, else of the URL without its query, else of its path alone.
    fn route_for(&self, url: &str, site: SiteId) -> Route {
        let bare = url.split(['?', '#']).next().unwrap_or(url);
        let path = bare.split_once("://").and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]));
        let routes = &self.world().actors().network.borrow().routes;
        [url, bare, path.unwrap_or(bare)].iter().find_map(|key| routes.get(*key).cloned()).unwrap_or_else(
            || {
                self.add_finding(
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
        let is_first = !std::mem::replace(&mut world.actors().network.borrow_mut().used, true);
        self.compute(
            world.actors().settings.fetch_call
                + if is_first { world.actors().settings.fetch_first } else { Time::ZERO },
        )?;
        let exchange = Box::new(Exchange {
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
        let response =
            Rc::new(Response { bytes: bytes.unwrap_or(body.len() as f64), status, body, exchange });
        let delivered = response.clone();
        let task = self.draft(
            self.0.host.network_source(),
            site,
            Body::steps(move |event_loop| event_loop.deliver(delivered, &callback)),
        );
        response.exchange().task.set(Some(self.expect(task, Hold::Connection, latency)?));
        let mut network = world.actors().network.borrow_mut();
        network.waiting.push_back(response.clone());
        network.connect(world);
        Ok(response)
    }

    fn deliver(&self, response: Rc<Response>, callback: &Callback) -> Flow {
        self.compute(self.world().actors().settings.response)?;
        response.exchange().delivered.set(!self.0.host.defers_early_reads());
        self.call(callback, Argument::Response(response.clone()))?;
        response.exchange().delivered.set(true);
        match response.exchange().reader.take() {
            Some(Reader::Early(reader)) => self.read_body(&response, reader),
            other => {
                response.exchange().reader.replace(other);
                Ok(())
            }
        }
    }

    /// Calls `callback` when the body of a response can be had.
    pub fn read_body(&self, response: &Response, callback: Callback) -> Flow {
        if !response.exchange().delivered.get() {
            response.exchange().reader.replace(Some(Reader::Early(callback)));
            return Ok(());
        }
        match response.exchange().progress.get() {
            Progress::Aborted => Ok(()),
            Progress::Loaded => self.read_loaded_body(callback),
            _ => {
                let task = self.draft_call(self.0.host.network_source(), with_body_cost(callback));
                response.exchange().reader.replace(Some(Reader::Pending(self.expect(
                    task,
                    Hold::Transit,
                    Time::ZERO,
                )?)));
                Ok(())
            }
        }
    }

    /// The same for a response that has been delivered and loaded, which a guest need not keep.
    #[doc(hidden)]
    pub fn read_loaded_body(&self, callback: Callback) -> Flow {
        self.0.host.read_loaded_body(self, with_body_cost(callback))
    }

    /// Withdraws a fetch's tasks and frees its connection.
    pub fn abort_fetch(&self, response: &Response) {
        let world = self.world();
        let reading =
            if let Some(Reader::Pending(key)) = response.exchange().reader.take() { Some(key) } else { None };
        response.exchange().task.get().into_iter().chain(reading).for_each(|key| self.cancel_task(key));
        let mut network = world.actors().network.borrow_mut();
        match response.exchange().progress.replace(Progress::Aborted) {
            Progress::AtServer(event) => world.cancel(Some(event)),
            Progress::InTransit(ticket) => drop(network.transfers.remove(world.now(), ticket)),
            Progress::Queued | Progress::Loaded | Progress::Aborted => return,
        }
        network.disconnect(world, response);
    }
}

fn with_body_cost(callback: Callback) -> Callback {
    Callback::new(callback.site, move |event_loop, argument| {
        event_loop.compute(event_loop.world().actors().settings.body)?;
        (callback.code)(event_loop, argument)
    })
}

impl Network {
    /// Gives connections to waiting requests, in order (client_socket_pool_manager.cc).
    fn connect(&mut self, world: &World) {
        let (settings, now) = (&world.actors().settings, world.now());
        let most = settings.connections.0 as usize;
        while !self.idle.is_empty() || most == 0 || self.connections.len() < most {
            let Some(response) = self.waiting.pop_front() else { break };
            if response.exchange().progress.get() == Progress::Aborted {
                continue;
            }
            let (connection, setup) = self
                .idle
                .pop()
                .map_or((self.connections.len() as u32, settings.connect), |idle| (idle, Time::ZERO));
            self.connections.resize(self.connections.len().max(connection as usize + 1), None);
            self.connections[connection as usize] = Some(response.clone());
            response.exchange().connection.set((connection, now));
            world.sample(Metric::NetworkWait, response.exchange().site, now - response.exchange().sent);
            if now > response.exchange().sent {
                let victim = response.exchange().task.get().map(TaskKey::id);
                world.count_finding(
                    Concern::ConnectionQueue,
                    response.exchange().site,
                    now - response.exchange().sent,
                    victim,
                    String::new,
                );
            }
            self.free_at = self.free_at.max(now) + world.jitter(Purpose::Network, settings.request + setup);
            let answered = response.clone();
            let event = world
                .at(self.free_at + response.exchange().latency, move |world| headers_arrive(world, answered));
            response.exchange().progress.set(Progress::AtServer(event));
        }
    }

    fn disconnect(&mut self, world: &World, response: &Response) {
        emit_span(world, response);
        let (connection, _) = response.exchange().connection.get();
        self.connections[connection as usize] = None;
        self.idle.push(connection);
        self.transfers.set_alarm(world, 1, body_arrives);
        self.connect(world);
    }

    pub fn wind_up(self, world: &World) {
        for response in self.connections.iter().flatten() {
            emit_span(world, response);
        }
        let waiting =
            self.waiting.iter().filter(|response| response.exchange().progress.get() == Progress::Queued);
        waiting.filter(|_| world.was_cut_short()).for_each(|response| {
            world.censor(Metric::NetworkWait, response.exchange().site, response.exchange().sent)
        });
    }
}

fn emit_span(world: &World, response: &Response) {
    let ((connection, started), task) =
        (response.exchange().connection.get(), response.exchange().task.get().map_or(0, TaskKey::id));
    world.emit(Event::Span {
        lane: Lane::Connection(connection),
        started,
        site: response.exchange().site,
        task,
    });
}

fn headers_arrive(world: &World, response: Rc<Response>) {
    let bits =
        if response.bytes <= world.actors().settings.packet.0.into() { 0.0 } else { response.bytes * 8.0 };
    let mut network = world.actors().network.borrow_mut();
    let ticket = network.transfers.add(
        world.now(),
        Time::from_ms(bits / world.actors().settings.bandwidth.0 / 1e3),
        response.clone(),
    );
    response.exchange().progress.set(Progress::InTransit(ticket));
    network.transfers.set_alarm(world, 1, body_arrives);
    if !response.exchange().whole {
        send_to_loop(world, &response);
    }
}

fn body_arrives(world: &World) {
    let mut network = world.actors().network.borrow_mut();
    let Some(response) = network.transfers.take_first(world.now()) else { return };
    response.exchange().progress.set(Progress::Loaded);
    if response.exchange().whole {
        send_to_loop(world, &response);
    }
    if let Some(Reader::Pending(key)) = &*response.exchange().reader.borrow() {
        response.exchange().owner.hand_over(*key, Origin::Outside, Time::ZERO);
    }
    network.disconnect(world, &response);
}

fn send_to_loop(world: &World, response: &Response) {
    let (owner, task, held) = (
        response.exchange().owner.clone(),
        response.exchange().task.get(),
        response.exchange().connection.get().1 - response.exchange().sent,
    );
    let arrival = world.now() + world.jitter(Purpose::Network, world.actors().settings.response_hop);
    world.at(arrival, move |_| task.into_iter().for_each(|key| owner.hand_over(key, Origin::Outside, held)));
}
