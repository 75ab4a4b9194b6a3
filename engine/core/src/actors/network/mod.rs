//! Fetching, as a loop sees it: routes, responses and their bodies.

mod cache_lock;
mod exchange;
mod thread;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use exchange::{Exchange, Progress, Reader, origin_of};
pub(super) use thread::Network;

use crate::kernel::{Body, World};
use crate::{
    Argument, Callback, Completion, Concern, EventLoop, Flow, Hold, Response, SiteId, TaskKey, Time,
};

/// Requests that spend this much of a run in fetch itself get a finding.
const NOTABLE_SHARE: f64 = 0.1;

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

impl EventLoop {
    /// Says how a fetch of `path` is answered.
    pub fn route(&self, path: &str, route: Route) {
        let _replaced = self.world().actors().network.borrow_mut().routes.insert(path.to_owned(), route);
    }

    /// The route of the whole URL, else of the URL without its query, else of its path alone.
    #[doc(hidden)]
    pub fn find_route(&self, url: &str) -> Option<Route> {
        let bare = url.split(['?', '#']).next().unwrap_or(url);
        let path = bare.split_once("://").and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]));
        let routes = &self.world().actors().network.borrow().routes;
        [url, bare, path.unwrap_or(bare)].iter().find_map(|key| routes.get(*key).cloned())
    }

    fn route_for(&self, url: &str, site: SiteId) -> Route {
        self.find_route(url).unwrap_or_else(|| {
            self.add_finding(
                Concern::UnroutedFetch,
                site,
                &format!("`{url}` has no route, so it answered 200 with {{}} at once"),
            );
            Route { latency: Rc::new(|| Ok(Time::ZERO)), status: 200, body: "{}".into(), bytes: None }
        })
    }

    /// Gives `callback` the whole answer of a route, for a client that has connections and costs of its own.
    #[doc(hidden)]
    pub fn ask_route(&self, url: &str, callback: Callback) -> Completion<TaskKey> {
        let Route { latency, status, body, bytes } = self.route_for(url, callback.site);
        let bytes = bytes.unwrap_or(body.len() as f64);
        let transit = Time::from_ms(bytes * 8.0 / (self.world().actors().settings.bandwidth.0 * 1000.0));
        let response = Rc::new(Response { status, body, bytes, exchange: Box::new(()) });
        let answer = Callback::new(callback.site, move |event_loop, _| {
            (callback.code)(event_loop, Argument::Response(response.clone()))
        });
        Ok(self.expect_answer(self.0.host.network_source(), latency()? + transit, answer)?)
    }

    /// The loop's time in a call of fetch.
    #[doc(hidden)]
    pub fn pay_for_fetch(&self) -> Flow {
        let actors = self.world().actors();
        let is_first = !std::mem::replace(&mut actors.network.borrow_mut().used, true);
        self.count_fetch_cost(actors.settings.fetch_call);
        self.compute(
            actors.settings.fetch_call + if is_first { actors.settings.fetch_first } else { Time::ZERO },
        )
    }

    fn spend_on_fetch(&self, cost: Time) -> Flow {
        self.count_fetch_cost(cost);
        self.compute(cost)
    }

    fn count_fetch_cost(&self, cost: Time) {
        if self.thread() == 0 && self.now() >= self.config().warmup && self.served_request().is_some() {
            self.world().actors().network.borrow_mut().loop_time += self.world().on_cpu(cost);
        }
    }

    /// Its time to take in a response and its body, where those come through a socket.
    #[doc(hidden)]
    pub fn pay_for_response(&self) -> Flow {
        let settings = &self.world().actors().settings;
        self.spend_on_fetch(settings.response + settings.body)
    }

    /// Requests `url`. `callback` gets the response with its headers or, if `whole`, with its last byte.
    pub fn fetch(&self, url: &str, whole: bool, callback: Callback) -> Completion<Rc<Response>> {
        self.send_request(url, whole, true, callback)
    }

    /// The same for any request. Only a plain GET `uses_cache`.
    #[doc(hidden)]
    pub fn send_request(
        &self,
        url: &str,
        whole: bool,
        uses_cache: bool,
        callback: Callback,
    ) -> Completion<Rc<Response>> {
        let (world, site) = (self.world(), callback.site);
        let Route { latency, status, body, bytes } = self.route_for(url, site);
        let latency = latency()?;
        self.pay_for_fetch()?;
        let exchange = Box::new(Exchange {
            owner: self.clone(),
            site,
            origin: origin_of(url),
            cache_key: RefCell::new(
                url.split('#')
                    .next()
                    .filter(|_| uses_cache && world.actors().settings.http_cache)
                    .map(str::to_owned),
            ),
            latency,
            sent: self.now(),
            queued: Cell::new(self.now()),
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
        world.actors().network.borrow_mut().send(world, response.clone());
        Ok(response)
    }

    fn deliver(&self, response: Rc<Response>, callback: &Callback) -> Flow {
        self.spend_on_fetch(self.world().actors().settings.response)?;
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

    /// Whether a stream's reader can have the body without another task.
    #[doc(hidden)]
    pub fn is_body_at_hand(&self, response: &Response) -> bool {
        response.exchange().delivered.get() && matches!(response.exchange().progress.get(), Progress::Loaded)
    }

    /// Calls `callback` for a response that has been delivered and loaded, which a guest need not keep.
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
        world.actors().network.borrow_mut().abort(world, response);
    }
}

impl Network {
    /// Costs that were measured on a real service may hold this time already, and would count it twice.
    pub(super) fn judge_cost(&self, world: &World) {
        let share = self.loop_time.ms() / (world.now() - world.config.warmup).ms();
        if share >= NOTABLE_SHARE {
            world.count_finding(Concern::FetchCost, SiteId::UNKNOWN, Time::ZERO, None, || {
                format!(
                    "fetch itself kept the loop busy for {:.0}% of the time; if the costs that you declared include \
                     it, set host.fetch_call_ms, host.response_ms and host.body_ms to 0",
                    share * 100.0
                )
            });
        }
    }
}

fn with_body_cost(callback: Callback) -> Callback {
    Callback::new(callback.site, move |event_loop, argument| {
        event_loop.spend_on_fetch(event_loop.world().actors().settings.body)?;
        (callback.code)(event_loop, argument)
    })
}
