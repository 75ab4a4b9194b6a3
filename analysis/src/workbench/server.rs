//! HTTP: listening, and taking each request to what answers it.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use loopsim_core::Failure;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::assets;
use super::bench::{Bench, Options};
use super::guard::{Guard, query};
use super::project::Refusal;
use super::replies::{self, Lines, Replies};

/// LOOP on a telephone's keys. The same port each time lets the browser find its unsaved text again.
const USUAL_PORT: u16 = 5667;
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

type Response = hyper::Response<Either<Full<Bytes>, Lines>>;

/// A workbench that has its port.
pub struct Workbench {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    guard: Guard,
    bench: Bench,
}

impl Workbench {
    /// Listens on loopback: on `port`, or else on the usual one if that is free, or else on any.
    pub fn listen(options: Options, port: Option<u16>) -> Result<Workbench, Failure> {
        let bench = Bench::new(options)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let refused = |cause| {
            let port = port.unwrap_or(USUAL_PORT);
            Failure::input(format!(
                "cannot listen on port {port}: {cause}. With --port 0, any free port is taken"
            ))
        };
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(refused)?;
        let guard = Guard::new(listener.local_addr().map_err(refused)?.port())?;
        Ok(Workbench { listener, site: Arc::new(Site { guard, bench }) })
    }

    /// With the token, without which nothing is served.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.site.guard.port, self.site.guard.token)
    }

    /// Answers requests until the process ends.
    pub fn serve(self) -> std::io::Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // Out of descriptors, say. Some will be freed.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                _ = stream.set_nodelay(true);
                let site = self.site.clone();
                let service = service_fn(move |request| site.clone().answer(request));
                let connection = http1::Builder::new()
                    .timer(TokioTimer::new())
                    .serve_connection(TokioIo::new(stream), service);
                tokio::spawn(connection);
            }
        })
    }
}

impl Site {
    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Response, Infallible> {
        let mut response = match self.guard.objection(&request) {
            Some(objection) => refuse(StatusCode::FORBIDDEN, objection),
            None if request.method() == Method::POST => self.post(request).await,
            None if matches!(*request.method(), Method::GET | Method::HEAD) => {
                on_a_thread(move || self.get(&request)).await
            }
            None => refuse(StatusCode::METHOD_NOT_ALLOWED, "The workbench takes only GET and POST."),
        };
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Ok(response)
    }

    fn get(&self, request: &Request<Incoming>) -> Response {
        let figure =
            || self.bench.shelf.figure(query(request, "of")?.parse().ok()?, &query(request, "name")?);
        let found = match request.uri().path() {
            "/figure.svg" => figure().map(|chart| ("image/svg+xml", chart.svg().into_bytes())),
            "/figure.png" => figure().map(|chart| ("image/png", chart.png())),
            path => assets::at(path, &self.guard.token).map(|(kind, text)| (kind, text.into_bytes())),
        };
        found.map_or_else(not_found, |(kind, bytes)| typed(kind, Either::Left(bytes.into())))
    }

    async fn post(self: Arc<Self>, request: Request<Incoming>) -> Response {
        let (head, body) = request.into_parts();
        let Ok(body) = Limited::new(body, self.bench.largest_request()).collect().await else {
            return refuse(
                StatusCode::PAYLOAD_TOO_LARGE,
                "This text is too long; raise the limit with --max-source-kb.",
            );
        };
        let body = body.to_bytes();
        match head.uri.path() {
            "/start" => self.call(&body, |bench, _: Value| Ok(bench.start())).await,
            "/gallery" => self.call(&body, |bench, _: Value| Ok(bench.library.gallery())).await,
            "/open" => self.call(&body, |bench, name: String| bench.library.open(&name)).await,
            "/save" => self.call(&body, |bench, edit| bench.library.project.save(edit)).await,
            "/stamps" => {
                self.call(&body, |bench, files: Vec<String>| Ok(bench.library.project.stamps(files, None)))
                    .await
            }
            "/run" => self.stream(&body, Bench::run),
            "/sweep" => self.stream(&body, Bench::sweep),
            _ => not_found(),
        }
    }

    /// Answers with one document.
    async fn call<T: DeserializeOwned + Send + 'static>(
        self: Arc<Self>,
        body: &[u8],
        job: fn(&Bench, T) -> Result<Value, Refusal>,
    ) -> Response {
        let asked = match serde_json::from_slice(body) {
            Ok(asked) => asked,
            Err(cause) => return refuse(StatusCode::BAD_REQUEST, &cause.to_string()),
        };
        on_a_thread(move || match job(&self.bench, asked) {
            Ok(answer) => typed("application/json", Either::Left(answer.to_string().into())),
            Err(refusal) => {
                let status = match refusal {
                    Refusal::Outside(_) => StatusCode::FORBIDDEN,
                    Refusal::Conflict(_) => StatusCode::CONFLICT,
                    Refusal::Failed(_) => StatusCode::BAD_REQUEST,
                };
                refuse(status, &refusal.into_failure().to_string())
            }
        })
        .await
    }

    /// Answers with a line for each thing that `job` has to show. The job is cancelled when its connection closes.
    fn stream<T: DeserializeOwned + Send + 'static>(
        self: Arc<Self>,
        body: &[u8],
        job: fn(&Bench, T, &Replies) -> Result<(), Failure>,
    ) -> Response {
        let asked = match serde_json::from_slice(body) {
            Ok(asked) => asked,
            Err(cause) => return refuse(StatusCode::BAD_REQUEST, &cause.to_string()),
        };
        let (replies, lines) = replies::channel();
        spawn_blocking(move || match job(&self.bench, asked, &replies) {
            Ok(()) => replies.send("done", ()),
            // The fault may lie in an import, which the page must then follow too.
            Err(failure) => {
                let imports = self.bench.library.project.stamps(failure.file.clone(), None);
                replies.send("failure", json!({ "failure": failure, "imports": imports }))
            }
        });
        typed("application/x-ndjson", Either::Right(lines))
    }
}

async fn on_a_thread(answer: impl FnOnce() -> Response + Send + 'static) -> Response {
    let broken = |_| refuse(StatusCode::INTERNAL_SERVER_ERROR, "This request met a bug in loopsim itself.");
    spawn_blocking(answer).await.unwrap_or_else(broken)
}

fn typed(kind: &'static str, body: Either<Full<Bytes>, Lines>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn refuse(status: StatusCode, reason: &str) -> Response {
    let mut response = typed("text/plain; charset=utf-8", Either::Left(reason.to_owned().into()));
    *response.status_mut() = status;
    response
}

fn not_found() -> Response {
    refuse(StatusCode::NOT_FOUND, "There is nothing here.")
}
