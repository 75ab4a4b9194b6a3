//! The first line and the fields of an HTTP/1 message. httparse reads them; the codes of faults are those that
//! Node gives for the same bytes.

use httparse::{EMPTY_HEADER, Error, Header, ParserConfig, Status};

pub const METHODS: &str = "ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY \
    MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE \
    SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE";

/// A code without its `HPE_`, and a reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault(pub &'static str, pub &'static str);

const BAD_METHOD: Fault = Fault("INVALID_METHOD", "Invalid method encountered");
const BAD_START: Fault = Fault("INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/");
const OVERFLOW: Fault = Fault("HEADER_OVERFLOW", "Header overflow");

#[derive(Clone, Copy)]
pub struct Rules {
    pub reads_requests: bool,
    /// Of the target, names and values together.
    pub most_bytes: usize,
    /// Node's `insecureHTTPParser`.
    pub is_lenient: bool,
}

pub type Fields = Vec<(String, String)>;

#[derive(Debug, Default)]
pub struct Head {
    pub method: String,
    pub status: u16,
    /// A request's target, or a response's reason.
    pub text: String,
    pub minor_version: u8,
    pub fields: Fields,
}

impl Head {
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(|field| field.0.eq_ignore_ascii_case(name)).map(|field| field.1.as_str())
    }

    pub fn asks_connection_to(&self, option: &str) -> bool {
        let values = self.values("connection").chain(self.values("proxy-connection"));
        values.flat_map(|value| value.split(',')).any(|word| word.trim().eq_ignore_ascii_case(option))
    }
}

/// The lines up to an empty one, as far as they have come.
struct Section<'a> {
    bytes: &'a [u8],
    /// With a letter for each byte that Node takes and httparse would not.
    masked: Vec<u8>,
    lines: usize,
}

impl<'a> Section<'a> {
    fn of(bytes: &'a [u8], rules: Rules) -> Section<'a> {
        let (mut length, mut lines) = (0, 0);
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            (length, lines) = (length + line.len(), lines + 1);
            if matches!(line, b"\r\n" | b"\n") {
                break;
            }
        }
        let is_taken = |byte: u8| {
            byte > 0x7f || (rules.is_lenient && byte.is_ascii_control() && !b"\0\t\r\n".contains(&byte))
        };
        let masked = bytes[..length].iter().map(|byte| if is_taken(*byte) { b'@' } else { *byte }).collect();
        Section { bytes: &bytes[..length], masked, lines }
    }

    /// What `part` of the masked bytes stands for, as Latin-1.
    fn text(&self, part: &[u8]) -> String {
        let start = part.as_ptr().addr().wrapping_sub(self.masked.as_ptr().addr());
        let original = self.bytes.get(start..).and_then(|rest| rest.get(..part.len()));
        original.unwrap_or_default().iter().copied().map(char::from).collect()
    }

    fn fields(&self, headers: &[Header]) -> Fields {
        headers
            .iter()
            .map(|header| (header.name.to_owned(), self.text(header.value).replace("\r\n", "")))
            .collect()
    }

    /// `head` is there once all of it has come.
    fn check(&self, head: Option<&Head>, rules: Rules) -> Result<(), Fault> {
        let is_bare = |at: &usize| self.bytes[*at] == b'\n' && (*at == 0 || self.bytes[at - 1] != b'\r');
        if let Some(at) = (0..self.bytes.len()).find(is_bare).filter(|_| !rules.is_lenient) {
            return Err(match self.bytes[..at].last() {
                Some(b'\n') => Fault("INVALID_HEADER_TOKEN", "Invalid header field char"),
                _ if self.bytes[..at].contains(&b'\n') => {
                    Fault("CR_EXPECTED", "Missing expected CR after header value")
                }
                _ => Fault("INVALID_VERSION", "Expected CRLF after version"),
            });
        }
        let size = match head {
            Some(head) => head.fields.iter().fold(head.text.len(), |sum, (a, b)| sum + a.len() + b.len()),
            None => self.bytes.len().saturating_sub(": \r\n".len() * self.lines + "GET HTTP/1.1".len()),
        };
        if size >= rules.most_bytes { Err(OVERFLOW) } else { Ok(()) }
    }

    fn fault(&self, error: Error) -> Fault {
        let has_bare_return = self.bytes.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n');
        match error {
            Error::HeaderName => Fault("INVALID_HEADER_TOKEN", "Invalid header token"),
            Error::HeaderValue | Error::NewLine if has_bare_return => {
                Fault("LF_EXPECTED", "Missing expected LF after header value")
            }
            Error::HeaderValue => Fault("INVALID_HEADER_TOKEN", "Invalid header value char"),
            Error::Status => Fault("INVALID_STATUS", "Invalid status code"),
            Error::Token => Fault("INVALID_URL", "Invalid char in url path"),
            Error::Version if !self.bytes.windows(5).any(|word| word == b"HTTP/") => BAD_START,
            _ => Fault("INVALID_VERSION", "Invalid HTTP version"),
        }
    }
}

/// A method is refused at its first wrong letter.
fn check_method(bytes: &[u8]) -> Result<(), Fault> {
    let agrees = |method: &str| method.bytes().chain([b' ']).zip(bytes).all(|(letter, byte)| letter == *byte);
    if METHODS.split(' ').any(agrees) { Ok(()) } else { Err(BAD_METHOD) }
}

/// The head that `bytes` begin with and its length, if all of it is there.
pub fn read_head(bytes: &[u8], rules: Rules) -> Result<Option<(Head, usize)>, Fault> {
    let section = Section::of(bytes, rules);
    let (mut headers, mut config) = (vec![EMPTY_HEADER; section.lines], ParserConfig::default());
    config.allow_multiple_spaces_in_request_line_delimiters(true);
    config.allow_obsolete_multiline_headers_in_responses(rules.is_lenient);
    let head = if rules.reads_requests {
        check_method(bytes)?;
        let mut request = httparse::Request::new(&mut headers);
        let status =
            config.parse_request(&mut request, &section.masked).map_err(|error| section.fault(error))?;
        status.is_complete().then(|| Head {
            method: request.method.unwrap_or_default().to_owned(),
            status: 0,
            text: section.text(request.path.unwrap_or_default().as_bytes()),
            minor_version: request.version.unwrap_or_default(),
            fields: section.fields(request.headers),
        })
    } else {
        let mut response = httparse::Response::new(&mut headers);
        let status =
            config.parse_response(&mut response, &section.masked).map_err(|error| section.fault(error))?;
        status.is_complete().then(|| Head {
            method: String::new(),
            status: response.code.unwrap_or_default(),
            text: section.text(response.reason.unwrap_or_default().as_bytes()),
            minor_version: response.version.unwrap_or_default(),
            fields: section.fields(response.headers),
        })
    };
    section.check(head.as_ref(), rules)?;
    Ok(head.map(|head| (head, section.bytes.len())))
}

/// The same for the fields that follow a chunked body.
pub fn read_trailers(bytes: &[u8], rules: Rules) -> Result<Option<(Fields, usize)>, Fault> {
    let section = Section::of(bytes, rules);
    let mut headers = vec![EMPTY_HEADER; section.lines];
    let head = match httparse::parse_headers(&section.masked, &mut headers)
        .map_err(|error| section.fault(error))?
    {
        Status::Complete((_, headers)) => Some(Head { fields: section.fields(headers), ..Head::default() }),
        Status::Partial => None,
    };
    section.check(head.as_ref(), rules)?;
    Ok(head.map(|head| (head.fields, section.bytes.len())))
}
