//! Compression's real bytes. The glue charges the time.

mod codec;

pub use codec::Codec;
use codec::Format;
use flate2::FlushCompress;

use crate::apis::call::{Answer, Call, Native};

pub const ALL: &[Native] = &[
    (c"openCodec", |call| {
        let format = match call.text(0)?.as_str() {
            "raw" => Format::Raw,
            "zlib" => Format::Zlib,
            "gzip" => Format::Gzip,
            _ => Format::Either,
        };
        let codec = Codec::new(format, call.get(1).as_number().map(|level| level as u32));
        let number = call.realm.handles.issue();
        call.realm.handles.codecs.borrow_mut().insert(number, codec);
        call.give(number as f64)
    }),
    (c"closeCodec", |call| {
        call.realm.handles.codecs.borrow_mut().remove(&(call.number(0)? as u64));
        call.done(())
    }),
    (c"runCodec", run_codec),
    (c"crc32", |call| {
        let mut hasher = crc32fast::Hasher::new_with_initial(call.number(1)? as u32);
        hasher.update(&call.get(0).bytes()?);
        call.give(hasher.finalize().into())
    }),
];

/// Takes a codec, new input if any, the room for output and zlib's flush mode.
/// Gives the output or what is wrong, how much input is unused, and whether the stream is done.
fn run_codec(call: &Call) -> Answer {
    let (number, room) = (call.number(0)? as u64, call.number(2)? as usize);
    let input = call.get(1).is_object().then(|| call.get(1).bytes()).transpose()?;
    let flush = match call.number(3)? as u32 {
        0 => FlushCompress::None,
        3 => FlushCompress::Full,
        4 => FlushCompress::Finish,
        _ => FlushCompress::Sync,
    };
    let mut codecs = call.realm.handles.codecs.borrow_mut();
    let codec = call.checked(codecs.get_mut(&number).ok_or("the zlib stream is closed".to_owned()))?;
    input.iter().for_each(|input| codec.feed(input));
    let output = match codec.drain(room, flush) {
        Ok(output) => call.vm.array_buffer(&output)?,
        Err(fault) => call.vm.string(fault)?,
    };
    Ok(call.vm.array([output, call.vm.number(codec.unused() as f64), call.vm.boolean(codec.is_done())])?)
}
