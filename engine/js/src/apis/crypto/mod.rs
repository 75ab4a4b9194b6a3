//! Real hashes, and seeded bytes. What they cost on the virtual clock is the glue's affair.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use hmac::digest::block_api::BlockSizeUser;
use hmac::digest::common::hazmat::SerializableState;
use hmac::digest::{Digest, KeyInit, Mac};
use hmac::{EagerHash, Hmac};

use crate::apis::call::{Answer, Call, Native};
use crate::vm::Js;

/// A block's first round and its count of rounds, which tell it from any other.
type Start = (Vec<u8>, u32);

/// The runs of a sweep derive the same keys.
static CHAINS: Mutex<BTreeMap<Start, Vec<u8>>> = Mutex::new(BTreeMap::new());
const CHAINS_KEPT: usize = 100_000;

/// Calls a generic function for the hash that the first argument names.
macro_rules! by_algorithm {
    ($function:ident) => {
        |call| match call.text(0)?.as_str() {
            "md5" => $function::<md5::Md5>(call),
            "sha1" => $function::<sha1::Sha1>(call),
            "sha224" => $function::<sha2::Sha224>(call),
            "sha256" => $function::<sha2::Sha256>(call),
            "sha384" => $function::<sha2::Sha384>(call),
            _ => $function::<sha2::Sha512>(call),
        }
    };
}

pub const ALL: &[Native] = &[
    (c"advanceHash", by_algorithm!(advance)),
    (c"chainHmac", by_algorithm!(chain)),
    (c"randomBytes", |call| {
        // One draw, whatever the size, spread by a hash in counter mode.
        let (seed, size) = (call.event_loop.random().to_le_bytes(), call.number(0)? as usize);
        let block =
            |nth: u64| sha2::Sha256::new().chain_update(seed).chain_update(nth.to_le_bytes()).finalize();
        Ok(call.vm.array_buffer(&(0..).flat_map(block).take(size).collect::<Vec<_>>())?)
    }),
];

/// Takes a hash's state, which is empty at first, more bytes, and whether they end it. Gives its state or its digest.
fn advance<H: Digest + SerializableState>(call: &Call) -> Answer {
    let state = call.get(1).bytes()?;
    let hash = state[..].try_into().ok().and_then(|state| H::deserialize(state).ok()).unwrap_or_else(H::new);
    let result = Js::read_views([call.get(2)], (hash, call.flag(3)), |[bytes], (hash, is_last)| {
        let hash = hash.chain_update(bytes);
        if is_last { hash.finalize().to_vec() } else { hash.serialize().to_vec() }
    })?;
    Ok(call.vm.array_buffer(&result)?)
}

/// Takes a key, a message and a count of rounds. Each round signs the last one's result, and all are combined by
/// exclusive or: a block of PBKDF2 (RFC 8018, 5.2), and with one round a plain HMAC.
fn chain<H: EagerHash + BlockSizeUser>(call: &Call) -> Answer {
    let (key, message) = Js::read_views([call.get(1), call.get(2)], (), |[key, message], ()| {
        (key.to_vec(), message.to_vec())
    })?;
    let rounds = call.number(3)? as u32;
    let keyed = Hmac::<H>::new_from_slice(&key).expect("HMAC takes a key of any length");
    let sign = |bytes: &[u8]| keyed.clone().chain_update(bytes).finalize().into_bytes();
    let mut last = sign(&message);
    let mut sum = last.to_vec();
    let inputs = (sum.clone(), rounds);
    let known = || CHAINS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(sum) = (rounds > 1).then(|| known().get(&inputs).cloned()).flatten() {
        return Ok(call.vm.array_buffer(&sum)?);
    }
    for _ in 1..rounds {
        last = sign(&last);
        sum.iter_mut().zip(&last).for_each(|(sum, byte)| *sum ^= byte);
    }
    if rounds > 1 && known().len() < CHAINS_KEPT {
        known().insert(inputs, sum.clone());
    }
    Ok(call.vm.array_buffer(&sum)?)
}
