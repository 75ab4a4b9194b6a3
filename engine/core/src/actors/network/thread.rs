//! The network thread: a limited set of connections to each origin, latency and shared bandwidth.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::cache_lock::{self, CacheLocks};
use super::exchange::{Progress, Reader};
use crate::kernel::{FairShare, Origin, World};
use crate::ledger::Metric;
use crate::{Concern, Event, Hold, Lane, Purpose, Response, Route, TaskKey, Time};

/// The connections to one origin.
#[derive(Default)]
struct Group {
    waiting: VecDeque<Rc<Response>>,
    open: u32,
    idle: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Network {
    pub(super) routes: BTreeMap<String, Route>,
    pub(super) used: bool,
    /// The main loop's time in fetch itself after the warm-up, but for what the first call costs more.
    pub(super) loop_time: Time,
    locks: CacheLocks,
    groups: BTreeMap<String, Group>,
    /// Whom each open connection serves.
    connections: Vec<Option<Rc<Response>>>,
    /// When the network thread has dealt with the requests given to it so far.
    free_at: Time,
    transfers: FairShare<Rc<Response>>,
}

impl Network {
    pub(super) fn send(&mut self, world: &World, response: Rc<Response>) {
        if self.locks.acquire(world, &response) {
            return self.queue(world, response);
        }
        let exchange = response.exchange();
        if let Some(key) = exchange.task.get() {
            exchange.owner.update(key, |task| task.hold = Hold::CacheLock);
        }
        let impatient = response.clone();
        let give_up = world.at(world.now() + world.actors().settings.cache_lock_timeout, move |world| {
            impatient.exchange().cache_key.take();
            world.actors().network.borrow_mut().queue(world, impatient);
        });
        exchange.progress.set(Progress::Locked(give_up));
    }

    fn release_lock(&mut self, world: &World, response: &Response) {
        self.locks.release(response).into_iter().for_each(|next| self.queue(world, next));
    }

    fn queue(&mut self, world: &World, response: Rc<Response>) {
        let exchange = response.exchange();
        if let Progress::Locked(give_up) = exchange.progress.replace(Progress::Queued) {
            world.cancel(Some(give_up));
            cache_lock::count_wait(world, &response);
        }
        exchange.queued.set(world.now());
        self.groups.entry(exchange.origin.clone()).or_default().waiting.push_back(response.clone());
        self.connect(world, &exchange.origin);
    }

    /// Gives connections to waiting requests, in order (client_socket_pool_manager.cc).
    fn connect(&mut self, world: &World, origin: &str) {
        let (settings, now) = (&world.actors().settings, world.now());
        let (most, Some(group)) = (settings.connections.0, self.groups.get_mut(origin)) else { return };
        while !group.idle.is_empty() || most == 0 || group.open < most {
            let Some(response) = group.waiting.pop_front() else { break };
            let exchange = response.exchange();
            if exchange.progress.get() == Progress::Aborted {
                continue;
            }
            let setup = if group.idle.is_empty() { settings.connect } else { Time::ZERO };
            let connection = group.idle.pop().unwrap_or_else(|| {
                group.open += 1;
                self.connections.push(None);
                self.connections.len() as u32 - 1
            });
            self.connections[connection as usize] = Some(response.clone());
            exchange.connection.set((connection, now));
            world.sample(Metric::NetworkWait, exchange.site, now - exchange.sent);
            let (wait, victim) = (now - exchange.queued.get(), exchange.task.get().map(TaskKey::id));
            world.count_finding(Concern::ConnectionQueue, exchange.site, wait, victim, String::new);
            self.free_at = self.free_at.max(now) + world.jitter(Purpose::Network, settings.request + setup);
            let answered = response.clone();
            let event =
                world.at(self.free_at + exchange.latency, move |world| headers_arrive(world, answered));
            exchange.progress.set(Progress::AtServer(event));
        }
    }

    fn disconnect(&mut self, world: &World, response: &Response) {
        emit_span(world, response);
        let (origin, (connection, _)) = (&response.exchange().origin, response.exchange().connection.get());
        self.connections[connection as usize] = None;
        self.groups.get_mut(origin).into_iter().for_each(|group| group.idle.push(connection));
        self.transfers.set_alarm(world, 1, body_arrives);
        self.connect(world, origin);
    }

    pub(super) fn abort(&mut self, world: &World, response: &Response) {
        match response.exchange().progress.replace(Progress::Aborted) {
            Progress::Locked(give_up) => {
                response.exchange().cache_key.take();
                world.cancel(Some(give_up));
            }
            Progress::AtServer(event) => {
                world.cancel(Some(event));
                self.disconnect(world, response);
            }
            Progress::InTransit(ticket) => {
                self.transfers.remove(world.now(), ticket);
                self.disconnect(world, response);
            }
            Progress::Queued | Progress::Loaded | Progress::Aborted => (),
        }
        self.release_lock(world, response);
    }

    pub fn wind_up(self, world: &World) {
        for response in self.connections.iter().flatten() {
            emit_span(world, response);
        }
        let queued = self.groups.values().flat_map(|group| &group.waiting);
        let queued = queued.filter(|response| response.exchange().progress.get() == Progress::Queued);
        for response in queued.chain(self.locks.waiting()).filter(|_| world.was_cut_short()) {
            world.censor(Metric::NetworkWait, response.exchange().site, response.exchange().sent)
        }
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
    network.release_lock(world, &response);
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
