//! A deflate or inflate stream that is fed and drained in pieces, with the gzip framing of RFC 1952.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

/// No name, no time, and Unix as the system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3];
const TRAILER_BYTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Raw,
    Zlib,
    Gzip,
    /// Zlib or gzip, as the first byte says.
    Either,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Header,
    Body,
    Trailer,
    Done,
}

enum Engine {
    Deflate(Compress),
    Inflate(Decompress),
}

pub struct Codec {
    engine: Engine,
    format: Format,
    stage: Stage,
    input: Vec<u8>,
    /// How much of `input` has been used.
    used: usize,
    /// Framing that is still to be handed out.
    framing: Vec<u8>,
    /// Of the plain bytes of this gzip member.
    checksum: flate2::Crc,
}

/// What is wrong with the data, in zlib's words.
type Outcome<T> = Result<T, &'static str>;

impl Codec {
    /// Compresses if there is a `level`.
    pub fn new(format: Format, level: Option<u32>) -> Codec {
        let engine = level.map_or_else(
            || Engine::Inflate(Decompress::new(false)),
            |level| Engine::Deflate(Compress::new(Compression::new(level.min(9)), format == Format::Zlib)),
        );
        let mut framing = Vec::new();
        if let (Format::Gzip, Some(level)) = (format, level) {
            framing.extend(GZIP_HEADER);
            framing[8] = match level {
                0 | 1 => 4,
                9 => 2,
                _ => 0,
            };
        }
        let stage = if level.is_some() || format == Format::Raw { Stage::Body } else { Stage::Header };
        Codec { engine, format, stage, input: Vec::new(), used: 0, framing, checksum: flate2::Crc::new() }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.drain(..self.used);
        self.used = 0;
        self.input.extend(bytes);
    }

    pub fn unused(&self) -> usize {
        self.input.len() - self.used
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    /// Up to `room` bytes of output. Fewer mean that more input is needed, or that the stream is done.
    pub fn drain(&mut self, room: usize, flush: FlushCompress) -> Outcome<Vec<u8>> {
        let (mut output, mut filled) = (vec![0; room], 0);
        loop {
            let framing = self.framing.len().min(room - filled);
            output[filled..][..framing].copy_from_slice(self.framing.drain(..framing).as_slice());
            filled += framing;
            let before = (self.stage, self.used);
            match self.stage {
                _ if filled == room => {}
                Stage::Header => self.read_header()?,
                Stage::Body => filled += self.run(&mut output[filled..], flush)?,
                Stage::Trailer => self.pass_trailer()?,
                // Another gzip member may follow. Zeros are padding.
                Stage::Done => {
                    let goes_on = self.input.get(self.used).is_some_and(|byte| *byte != 0);
                    if goes_on && self.format == Format::Gzip && matches!(self.engine, Engine::Inflate(_)) {
                        self.stage = Stage::Header;
                    }
                }
            }
            let is_starved = self.stage == Stage::Body && self.unused() == 0 && before.0 == Stage::Body;
            if is_starved || before == (self.stage, self.used) {
                output.truncate(filled);
                return Ok(output);
            }
        }
    }

    /// Gives how much it wrote.
    fn run(&mut self, output: &mut [u8], flush: FlushCompress) -> Outcome<usize> {
        let input = &self.input[self.used..];
        let (status, read, written) = match &mut self.engine {
            Engine::Deflate(engine) => {
                let (read, written) = (engine.total_in(), engine.total_out());
                let status = engine.compress(input, output, flush).map_err(|_| "stream error")?;
                let read = (engine.total_in() - read) as usize;
                self.checksum.update(&input[..read]);
                (status, read, (engine.total_out() - written) as usize)
            }
            Engine::Inflate(engine) => {
                let (read, written) = (engine.total_in(), engine.total_out());
                let status = engine.decompress(input, output, FlushDecompress::None);
                let written = (engine.total_out() - written) as usize;
                self.checksum.update(&output[..written]);
                (status.map_err(|_| "invalid compressed data")?, (engine.total_in() - read) as usize, written)
            }
        };
        self.used += read;
        if status == Status::StreamEnd {
            self.stage = if self.format == Format::Gzip { Stage::Trailer } else { Stage::Done };
        }
        Ok(written)
    }

    fn read_header(&mut self) -> Outcome<()> {
        let input = &self.input[self.used..];
        let &[first, second, ..] = input else { return Ok(()) };
        if self.format == Format::Either {
            self.format = if first == GZIP_HEADER[0] { Format::Gzip } else { Format::Zlib };
        }
        let is_gzip = self.format == Format::Gzip;
        let fits = if is_gzip {
            input[..2] == GZIP_HEADER[..2]
        } else {
            u16::from_be_bytes([first, second]) % 31 == 0
        };
        if !fits {
            return Err("incorrect header check");
        }
        if if is_gzip { input.get(2).is_some_and(|method| *method != 8) } else { first & 15 != 8 } {
            return Err("unknown compression method");
        }
        if let Some(length) = if is_gzip { gzip_header_length(input) } else { Some(0) } {
            self.used += length;
            (self.engine, self.stage) = (Engine::Inflate(Decompress::new(!is_gzip)), Stage::Body);
            self.checksum.reset();
        }
        Ok(())
    }

    /// Writes it, or checks it once it has come.
    fn pass_trailer(&mut self) -> Outcome<()> {
        let trailer = [self.checksum.sum().to_le_bytes(), self.checksum.amount().to_le_bytes()].concat();
        match (&self.engine, self.input[self.used..].get(..TRAILER_BYTES)) {
            (Engine::Deflate(_), _) => self.framing = trailer,
            (_, None) => return Ok(()),
            (_, Some(given)) if given[..4] != trailer[..4] => return Err("incorrect data check"),
            (_, Some(given)) if given != trailer => return Err("incorrect length check"),
            (_, Some(_)) => self.used += TRAILER_BYTES,
        }
        self.stage = Stage::Done;
        Ok(())
    }
}

/// If all of it is there. Its flags announce extra data, a name, a comment and a checksum.
fn gzip_header_length(input: &[u8]) -> Option<usize> {
    let (flags, mut length) = (*input.get(3)?, GZIP_HEADER.len());
    if flags & 4 != 0 {
        length += 2 + usize::from(u16::from_le_bytes([*input.get(length)?, *input.get(length + 1)?]));
    }
    for _ in 0..(flags & (8 | 16)).count_ones() {
        length += input.get(length..)?.iter().position(|byte| *byte == 0)? + 1;
    }
    length += usize::from(flags & 2);
    (length <= input.len()).then_some(length)
}
