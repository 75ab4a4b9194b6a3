//! A loopback server for the page, the scenario's scripts and its routes.
//!
//! Each connection has a thread of its own, since a pooled server would add waits of its own to
//! the latencies under test.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;

use super::prelude::{Prelude, is_script};

const PAGE: &str = r#"<!doctype html><link rel="icon" href="data:,"><body style="height:100vh">."#;
/// Cross-origin isolation gives the page a 5 µs clock instead of a 100 µs one.
const HEADERS: &str = "Cross-Origin-Opener-Policy: same-origin\r\n\
    Cross-Origin-Embedder-Policy: require-corp\r\nCache-Control: no-store\r\n";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const LONGEST_HEAD: u64 = 4 << 20;
const LARGEST_BODY: f64 = 1e9;

/// The scenario's folder, and what its workers start with.
type Site = (PathBuf, Prelude);

struct State {
    /// Other users of this machine can reach the port, but cannot guess this first part of each path.
    secret: String,
    site: Mutex<Option<Arc<Site>>>,
    closed: AtomicBool,
}

pub(super) struct Server {
    address: SocketAddr,
    state: Arc<State>,
}

#[derive(Deserialize)]
struct Route {
    latency: f64,
    status: Option<u16>,
    body: String,
    bytes: Option<f64>,
}

struct Reply {
    status: u16,
    media_type: &'static str,
    body: Vec<u8>,
}

impl Reply {
    fn ok(media_type: &'static str, body: impl Into<Vec<u8>>) -> Reply {
        Reply { status: 200, media_type, body: body.into() }
    }
}

impl Server {
    pub fn start() -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let secret = format!("/{:016x}/", RandomState::new().hash_one(0));
        let state = Arc::new(State { secret, site: Mutex::default(), closed: AtomicBool::new(false) });
        let server = Server { address: listener.local_addr()?, state: state.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().take_while(|_| !state.closed.load(Ordering::Relaxed)).flatten()
            {
                let state = state.clone();
                thread::spawn(move || state.converse(&stream));
            }
        });
        Ok(server)
    }

    /// The page's address, which ends in a slash.
    pub fn base(&self) -> String {
        format!("http://{}{}", self.address, self.state.secret)
    }

    pub fn serve(&self, folder: PathBuf, prelude: Prelude) {
        *self.state.site.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new((folder, prelude)));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.state.closed.store(true, Ordering::Relaxed);
        // Wakes the thread that accepts.
        let _ = TcpStream::connect(self.address);
    }
}

impl State {
    fn converse(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let mut reader = BufReader::new(stream);
        while let Some((method, target)) = read_request(&mut reader)? {
            let Reply { status, media_type, body } =
                self.answer(&target).unwrap_or(Reply { status: 404, ..Reply::ok("text/plain", "") });
            let length = body.len();
            let head = format!(
                "HTTP/1.1 {status} \r\n{HEADERS}Content-Type: {media_type}\r\nContent-Length: {length}\r\n\r\n"
            );
            let has_body = method != "HEAD" && !matches!(status, 204 | 304);
            stream.write_all(&[head.as_bytes(), if has_body { &body } else { &[] }].concat())?;
        }
        Ok(())
    }

    fn answer(&self, target: &str) -> Option<Reply> {
        let target = target.strip_prefix(&self.secret)?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let query: BTreeMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
        match path {
            "" => return Some(Reply::ok("text/html", PAGE)),
            ".reply" => return follow(serde_json::from_str(query.get("with")?).ok()?),
            _ => {}
        }
        let site = self.site.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
        let (folder, prelude) = &*site;
        let inheriting = |inherited: &str| {
            let fields: BTreeMap<String, Value> = serde_json::from_str(inherited).ok()?;
            Some(
                fields
                    .into_iter()
                    .fold(prelude.clone(), |prelude, (key, value)| prelude.with(&key, value))
                    .source(),
            )
        };
        if path == ".prelude" {
            return Some(Reply::ok(JAVASCRIPT, inheriting(query.get("with")?)?));
        }
        let source = read_script(folder, &percent_decode_str(path).decode_utf8().ok()?)?;
        let head = if let Some(inherited) = query.get("classic") {
            let is_strict = ["'use strict'", "\"use strict\""]
                .iter()
                .any(|directive| source.lines().any(|line| line.starts_with(directive)));
            format!("{}{}", if is_strict { "'use strict';" } else { "" }, inheriting(inherited)?)
        } else if let Some(inherited) = query.get("module") {
            let with: String = form_urlencoded::byte_serialize(inherited.as_bytes()).collect();
            format!("import '{}.prelude?with={with}';", self.secret)
        } else {
            String::new()
        };
        Some(Reply::ok(
            if path.ends_with(".json") { "application/json" } else { JAVASCRIPT },
            head + source.as_str(),
        ))
    }
}

/// The method and target of the next request, whose body is passed over.
fn read_request(reader: &mut impl BufRead) -> io::Result<Option<(String, String)>> {
    let lines = reader.take(LONGEST_HEAD).lines();
    let head: Vec<String> =
        lines.take_while(|line| !line.as_ref().is_ok_and(String::is_empty)).collect::<io::Result<_>>()?;
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    io::copy(&mut reader.take(length.unwrap_or(0)), &mut io::sink())?;
    let mut words = head.first().map_or("", String::as_str).split(' ').map(str::to_owned);
    Ok(words.next().zip(words.next()))
}

fn follow(Route { latency, status, body, bytes }: Route) -> Option<Reply> {
    thread::sleep(Duration::try_from_secs_f64(latency / 1e3).ok()?);
    let mut body = body.into_bytes();
    body.resize(body.len().max(bytes.unwrap_or(0.0).min(LARGEST_BODY) as usize), b' ');
    Some(Reply { status: status.unwrap_or(200), ..Reply::ok("text/plain; charset=utf-8", body) })
}

/// As in the model, only scripts in or below the scenario's folder.
fn read_script(folder: &Path, name: &str) -> Option<String> {
    let path =
        folder.join(name).canonicalize().ok().filter(|path| path.starts_with(folder) && is_script(name))?;
    Some(encoding_rs::UTF_8.decode(&std::fs::read(path).ok()?).0.into_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn requests_on_one_connection_are_told_apart() {
        let mut bytes = &b"POST /a HTTP/1.1\r\nContent-Length: 3\r\n\r\nx\n\nGET /b HTTP/1.1\r\n\r\n"[..];
        assert_eq!(read_request(&mut bytes).unwrap(), Some(("POST".into(), "/a".into())));
        assert_eq!(read_request(&mut bytes).unwrap(), Some(("GET".into(), "/b".into())));
        assert_eq!(read_request(&mut bytes).unwrap(), None);
    }

    #[test]
    fn only_scripts_within_the_folder_are_served() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().canonicalize().unwrap().join("scenario");
        std::fs::create_dir(&folder).unwrap();
        for name in ["a.js", "notes.txt", "../b.js"] {
            std::fs::write(folder.join(name), "text").unwrap();
        }
        let served = ["a.js", "notes.txt", "../b.js"].map(|name| read_script(&folder, name).is_some());
        assert_eq!(served, [true, false, false]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_request_makes_it_panic(text in "(GET |/|Content-Length: |-?[0-9]{1,22}|\r\n|\\PC){0,12}") {
            let request = read_request(&mut text.as_bytes()).unwrap();
            prop_assert!(request.is_none_or(|(_, target)| text.contains(&target)));
        }
    }
}
