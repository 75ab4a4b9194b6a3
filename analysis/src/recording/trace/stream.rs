//! Takes JSON values from a stream one at a time, so that a trace of any size needs room for only one event.

use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;

const CHUNK: usize = 1 << 20;

/// Why there is no further value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    Ended,
    /// With the line. The parser's own message might quote a script or a header.
    Damaged(u32),
    TooLarge,
}

pub(super) struct Stream<R> {
    source: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been taken.
    taken: usize,
    lines_dropped: usize,
    /// How many more bytes may be read.
    allowance: u64,
    has_ended: bool,
}

/// The next value of `bytes` and its length; `None` if it is not whole yet.
pub(super) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<Option<(T, usize)>, usize> {
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok(Some((value, values.byte_offset()))),
        Some(Err(error)) if !error.is_eof() => Err(error.line()),
        _ => Ok(None),
    }
}

impl<R: Read> Stream<R> {
    pub fn new(source: R, allowance: u64) -> Stream<R> {
        Stream { source, buffer: Vec::new(), taken: 0, lines_dropped: 0, allowance, has_ended: false }
    }

    /// At least doubles what has not been taken, so that a long value is parsed only a few times.
    fn fill(&mut self) -> Result<(), Stop> {
        if self.has_ended {
            return Err(Stop::Ended);
        }
        self.lines_dropped += memchr::memchr_iter(b'\n', &self.buffer[..self.taken]).count();
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let (before, wanted) = (self.buffer.len(), self.buffer.len().max(CHUNK));
        // A gzip file that is cut short ends in an error, after all that it has.
        let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
        self.has_ended = read.is_err() || self.buffer.len() < before + wanted;
        self.allowance =
            self.allowance.checked_sub((self.buffer.len() - before) as u64).ok_or(Stop::TooLarge)?;
        Ok(())
    }

    /// `line` counts from 1, at what comes next.
    pub fn damaged(&self, line: usize) -> Stop {
        let taken = memchr::memchr_iter(b'\n', &self.buffer[..self.taken]).count();
        Stop::Damaged((self.lines_dropped + taken + line).try_into().unwrap_or(u32::MAX))
    }

    /// The next byte after white space and separators.
    pub fn peek(&mut self) -> Result<u8, Stop> {
        loop {
            match self.buffer.get(self.taken) {
                Some(b' ' | b'\t' | b'\r' | b'\n' | b',' | b':') => self.taken += 1,
                Some(byte) => return Ok(*byte),
                None => self.fill()?,
            }
        }
    }

    /// Takes `byte` if that is next.
    pub fn skip(&mut self, byte: u8) -> Result<bool, Stop> {
        let is_next = self.peek()? == byte;
        self.taken += usize::from(is_next);
        Ok(is_next)
    }

    /// Offers the next value to `take`, which answers as [`parse`] does. Gives `None` for JSON of another shape.
    pub fn value<T>(
        &mut self,
        mut take: impl FnMut(&[u8]) -> Result<Option<(T, usize)>, usize>,
    ) -> Result<Option<T>, Stop> {
        self.peek()?;
        loop {
            let bytes = &self.buffer[self.taken..];
            let whole = match take(bytes) {
                Ok(whole) => whole.map(|(value, length)| (Some(value), length)),
                Err(_) => parse::<IgnoredAny>(bytes)
                    .map_err(|line| self.damaged(line))?
                    .map(|(_, length)| (None, length)),
            };
            // A number at the end of the buffer may go on.
            match whole.filter(|(_, length)| *length < bytes.len() || !bytes[length - 1].is_ascii_digit()) {
                Some((value, length)) => {
                    self.taken += length;
                    return Ok(value);
                }
                None => self.fill()?,
            }
        }
    }
}
