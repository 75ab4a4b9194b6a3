//! Who may talk to the workbench: a page that it served, in a browser on this machine.

use hyper::Request;
use hyper::header::{HOST, ORIGIN};
use loopsim_core::Failure;

use crate::folder::hash;

pub(super) struct Guard {
    pub port: u16,
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Guard, Failure> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)
            .map_err(|cause| Failure::input(format!("cannot make a token: {cause}")))?;
        Ok(Guard { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    /// Why `request` is refused, if it is.
    pub fn objection<B>(&self, request: &Request<B>) -> Option<&'static str> {
        let all =
            |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        // Another site can make its own name lead here, but the browser then sends that name.
        let host = match all(HOST).collect::<Vec<_>>()[..] {
            [host] if self.is_own(host) => host,
            _ => {
                return Some(
                    "This Host is not the workbench's. Open the address that `loopsim serve` printed.",
                );
            }
        };
        if all(ORIGIN).any(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Some("This request comes from another Origin.");
        }
        // The time that comparing two hashes takes tells nothing of the token.
        let has_token = query(request, "token").is_some_and(|token| hash(token) == hash(&self.token));
        (!has_token)
            .then_some("The token is missing or out of date. Open the address that `loopsim serve` printed.")
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse() == Ok(self.port)
    }
}

/// The value of `name` in the query of `request`.
pub(super) fn query<B>(request: &Request<B>, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(request.uri().query()?.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
