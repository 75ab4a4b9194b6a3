//! Cuts the bytes of a connection into messages (RFC 9112, section 6), however they were split in transit.

use httparse::Status;

use super::head::{Fault, Fields, Head, Rules, read_head, read_trailers};

/// Node's limit on the extensions of a chunk (src/node_http_parser.cc).
const LONGEST_CHUNK_LINE: usize = 16 * 1024;

#[derive(Debug)]
pub enum Part {
    Head { head: Head, keeps_alive: bool, upgrades: bool },
    Body(Vec<u8>),
    End(Fields),
}

#[derive(Clone, Copy, PartialEq)]
enum Awaits {
    Head,
    /// So many more bytes of a body.
    Bytes(u64),
    BytesToEnd,
    ChunkSize,
    Chunk(u64),
    Trailers,
    /// The last message has closed the connection.
    Nothing,
    /// A fault that is told only after the head that has it.
    Fault(Fault),
}

pub struct Reader {
    rules: Rules,
    bytes: Vec<u8>,
    read: usize,
    awaits: Awaits,
    keeps_alive: bool,
}

impl Reader {
    pub fn new(rules: Rules) -> Reader {
        Reader { rules, bytes: Vec::new(), read: 0, awaits: Awaits::Head, keeps_alive: true }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend(bytes);
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.read..]
    }

    /// The head just read has no body, whatever it says: it answers `HEAD`.
    pub fn skip_body(&mut self, head_keeps_alive: bool) {
        (self.awaits, self.keeps_alive) = (Awaits::Bytes(0), head_keeps_alive);
    }

    /// The stream has ended, which may end a message.
    pub fn finish(&mut self) -> Result<Option<Part>, Fault> {
        match self.awaits {
            Awaits::BytesToEnd => Ok(Some(self.end(Vec::new()))),
            Awaits::Head | Awaits::Nothing if self.unread().is_empty() => Ok(None),
            _ => Err(Fault("INVALID_EOF_STATE", "Invalid EOF state")),
        }
    }

    /// `None` until more bytes have come.
    pub fn next_part(&mut self) -> Result<Option<Part>, Fault> {
        if matches!(self.awaits, Awaits::Head | Awaits::Nothing) {
            self.read += self.unread().iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        }
        match self.awaits {
            Awaits::Bytes(0) => Ok(Some(self.end(Vec::new()))),
            Awaits::Fault(fault) => Err(fault),
            _ if self.unread().is_empty() => Ok(None),
            Awaits::Nothing => Err(Fault("CLOSED_CONNECTION", "Data after `Connection: close`")),
            Awaits::Head => {
                let Some((head, length)) = read_head(self.unread(), self.rules)? else { return Ok(None) };
                self.read += length;
                self.begin(head).map(Some)
            }
            Awaits::Bytes(left) => Ok(Some(self.take(left, Awaits::Bytes))),
            Awaits::BytesToEnd => Ok(Some(self.take(u64::MAX, |_| Awaits::BytesToEnd))),
            Awaits::ChunkSize => self.read_chunk_size(),
            Awaits::Chunk(0) => match self.unread() {
                [b'\r'] => Ok(None),
                [b'\r', b'\n', ..] => self.go_on(2, Awaits::ChunkSize),
                _ => Err(Fault("STRICT", "Expected LF after chunk data")),
            },
            Awaits::Chunk(left) => Ok(Some(self.take(left, Awaits::Chunk))),
            Awaits::Trailers => Ok(read_trailers(self.unread(), self.rules)?.map(|(fields, length)| {
                self.read += length;
                self.end(fields)
            })),
        }
    }

    fn go_on(&mut self, length: usize, awaits: Awaits) -> Result<Option<Part>, Fault> {
        (self.read, self.awaits) = (self.read + length, awaits);
        self.next_part()
    }

    fn take(&mut self, most: u64, then: fn(u64) -> Awaits) -> Part {
        let body = self.unread()[..(self.unread().len() as u64).min(most) as usize].to_vec();
        (self.read, self.awaits) = (self.read + body.len(), then(most - body.len() as u64));
        Part::Body(body)
    }

    fn end(&mut self, trailers: Fields) -> Part {
        self.awaits = if self.keeps_alive || self.rules.is_lenient { Awaits::Head } else { Awaits::Nothing };
        Part::End(trailers)
    }

    fn read_chunk_size(&mut self) -> Result<Option<Part>, Fault> {
        let line = self.unread().split(|byte| *byte == b'\r').next().unwrap_or_default();
        let digits = line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        if line.len() - digits > LONGEST_CHUNK_LINE + ";".len() {
            return Err(Fault("CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow"));
        }
        match httparse::parse_chunk_size(self.unread()) {
            Ok(Status::Partial) if !line.contains(&b'\n') => Ok(None),
            Ok(Status::Complete((length, size))) if digits > 0 && !line.contains(&b'\n') => {
                self.go_on(length, if size == 0 { Awaits::Trailers } else { Awaits::Chunk(size) })
            }
            _ => Err(Fault("INVALID_CHUNK_SIZE", "Invalid character in chunk size")),
        }
    }

    fn begin(&mut self, head: Head) -> Result<Part, Fault> {
        let asks_to_upgrade =
            head.values("upgrade").any(|to| !to.is_empty()) && head.asks_connection_to("upgrade");
        let upgrades = head.method == "CONNECT" || (asks_to_upgrade && matches!(head.status, 0 | 101));
        let has_no_body = head.method == "CONNECT" || matches!(head.status, 100..200 | 204 | 304);
        let declared = self.framing_of(&head)?;
        let by_default = if self.rules.reads_requests { Awaits::Bytes(0) } else { Awaits::BytesToEnd };
        self.awaits = if has_no_body { Awaits::Bytes(0) } else { declared.unwrap_or(by_default) };
        let asks_to_stay = match head.minor_version {
            0 => head.asks_connection_to("keep-alive"),
            _ => !head.asks_connection_to("close"),
        };
        self.keeps_alive =
            (asks_to_stay && self.awaits != Awaits::BytesToEnd) || (100..200).contains(&head.status);
        Ok(Part::Head { head, keeps_alive: self.keeps_alive, upgrades })
    }

    /// What the fields say of the body. Two that disagree are refused, since they could smuggle a request.
    fn framing_of(&self, head: &Head) -> Result<Option<Awaits>, Fault> {
        let (mut length, mut codings, is_strict) = (None, Vec::new(), !self.rules.is_lenient);
        for (name, value) in &head.fields {
            if name.eq_ignore_ascii_case("content-length") {
                let number = value.parse().ok().filter(|_| !value.starts_with('+'));
                let number =
                    number.ok_or(Fault("INVALID_CONTENT_LENGTH", "Invalid character in Content-Length"))?;
                if is_strict && !codings.is_empty() {
                    let reason = "Content-Length can't be present with Transfer-Encoding";
                    return Err(Fault("INVALID_CONTENT_LENGTH", reason));
                }
                if length.replace(number).is_some() {
                    return Err(Fault("UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"));
                }
            } else if name.eq_ignore_ascii_case("transfer-encoding") && !value.is_empty() {
                if is_strict && length.is_some() {
                    let reason = "Transfer-Encoding can't be present with Content-Length";
                    return Err(Fault("INVALID_TRANSFER_ENCODING", reason));
                }
                codings.extend(value.split(',').map(|coding| coding.trim().eq_ignore_ascii_case("chunked")));
            }
        }
        let refuses = is_strict && self.rules.reads_requests;
        Ok(match codings.split_last() {
            None => length.map(Awaits::Bytes),
            Some((_, earlier)) if refuses && earlier.contains(&true) => {
                return Err(Fault("INVALID_TRANSFER_ENCODING", "Invalid `Transfer-Encoding` header value"));
            }
            Some((true, _)) => Some(Awaits::ChunkSize),
            Some(_) if refuses => Some(Awaits::Fault(Fault(
                "INVALID_TRANSFER_ENCODING",
                "Request has invalid `Transfer-Encoding`",
            ))),
            Some(_) => Some(Awaits::BytesToEnd),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The targets, bodies and trailers in `bytes`, fed so many at a time.
    fn read(bytes: &[u8], step: usize) -> Result<String, Fault> {
        let mut reader = Reader::new(Rules { reads_requests: true, most_bytes: 100, is_lenient: false });
        let mut seen = String::new();
        for piece in bytes.chunks(step) {
            reader.feed(piece);
            while let Some(part) = reader.next_part()? {
                seen += &match part {
                    Part::Head { head, .. } => format!("{} ", head.text),
                    Part::Body(body) => String::from_utf8_lossy(&body).into_owned(),
                    Part::End(trailers) => format!("{trailers:?} "),
                };
            }
        }
        reader.finish().map(|_| seen)
    }

    #[test]
    fn messages_are_the_same_however_they_are_split() {
        let bytes = b"POST /a HTTP/1.1\r\nContent-Length: 3\r\n\r\nabc\r\nPUT /\xe9 HTTP/1.1\r\n\
            Transfer-Encoding: chunked\r\n\r\n2;x=y\r\nde\r\n1\r\nf\r\n0\r\nSum: 6\r\n\r\nGET /c HTTP/1.0\r\n\r\n";
        for step in 1..=bytes.len() {
            assert_eq!(
                read(bytes, step).as_deref(),
                Ok("/a abc[] /é def[(\"Sum\", \"6\")] /c [] "),
                "{step}"
            );
        }
    }

    #[test]
    fn bad_messages_have_the_codes_that_node_gives() {
        let long = format!("GET / HTTP/1.1\r\nA: {}", "x".repeat(200));
        for (bytes, code) in [
            ("hello", "INVALID_METHOD"),
            ("GET / HTTP/1.1\r\nA: b\nC: d\r\n\r\n", "CR_EXPECTED"),
            ("GET / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 1\r\n\r\n", "UNEXPECTED_CONTENT_LENGTH"),
            ("PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", "INVALID_CHUNK_SIZE"),
            ("PUT / HTTP/1.1\r\nContent-Length: 5\r\n\r\nab", "INVALID_EOF_STATE"),
            ("GET / HTTP/1.0\r\n\r\nGET", "CLOSED_CONNECTION"),
            (&long, "HEADER_OVERFLOW"),
        ] {
            assert_eq!(read(bytes.as_bytes(), 1000).map_err(|fault| fault.0), Err(code), "{bytes}");
        }
    }
}
