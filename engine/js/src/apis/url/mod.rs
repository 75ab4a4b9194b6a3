//! The URL Standard's parser and setters.

use url::{Url, quirks};

use crate::apis::call::{Answer, Call, Native};
use crate::vm::Attempt;

pub const ALL: &[Native] = &[
    (c"parseUrl", parse),
    (c"convertDomain", |call| {
        let convert = if call.flag(1) { quirks::domain_to_unicode } else { quirks::domain_to_ascii };
        Ok(call.vm.string(&convert(&call.text(0)?))?)
    }),
];

/// Takes a URL, perhaps its base, and perhaps a part to set and its value. Gives the parts, if it is valid.
fn parse(call: &Call) -> Answer {
    let base = if call.get(1).is_undefined() { None } else { Some(Url::parse(&call.text(1)?)) };
    let Ok(base) = base.transpose() else { return call.done(()) };
    let Ok(mut url) = Url::options().base_url(base.as_ref()).parse(&call.text(0)?) else {
        return call.done(());
    };
    if !call.get(2).is_undefined() {
        set(&mut url, &call.text(2)?, &call.text(3)?);
    }
    let parts = [
        quirks::href(&url),
        &quirks::origin(&url),
        quirks::protocol(&url),
        quirks::username(&url),
        quirks::password(&url),
        quirks::host(&url),
        quirks::hostname(&url),
        quirks::port(&url),
        quirks::pathname(&url),
        quirks::search(&url),
        quirks::hash(&url),
    ];
    Ok(call.vm.array(parts.iter().map(|part| call.vm.string(part)).collect::<Attempt<Vec<_>>>()?)?)
}

/// The standard has a setter ignore a value that does not fit.
fn set(url: &mut Url, part: &str, value: &str) {
    match part {
        "protocol" => _ = quirks::set_protocol(url, value),
        "username" => _ = quirks::set_username(url, value),
        "password" => _ = quirks::set_password(url, value),
        "host" => _ = quirks::set_host(url, value),
        "hostname" => _ = quirks::set_hostname(url, value),
        "port" => _ = quirks::set_port(url, value),
        "pathname" => quirks::set_pathname(url, value),
        "search" => quirks::set_search(url, value),
        _ => quirks::set_hash(url, value),
    }
}
