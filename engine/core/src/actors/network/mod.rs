//! Fetching, as a loop sees it: routes, responses and their bodies.

mod cache_lock;
mod exchange;
mod thread;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use exchange::{Exchange, Progress, Reader, origin_of};
pub(super) use thread::Network;

use crate::kernel::Body;
use crate::{Argument, Callback, Completion, Concern, EventLoop, Flow, Hold, Response, SiteId, Time};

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
        let is_first = !std::mem::replace(&mut world.actors().network.borrow_mut().used, true);
        self.compute(
            world.actors().settings.fetch_call
                + if is_first { world.actors().settings.fetch_first } else { Time::ZERO },
        )?;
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
        world.actors().network.borrow_mut().abort(world, response);
    }
}

fn with_body_cost(callback: Callback) -> Callback {
    Callback::new(callback.site, move |event_loop, argument| {
        event_loop.compute(event_loop.world().actors().settings.body)?;
        (callback.code)(event_loop, argument)
    })
}
