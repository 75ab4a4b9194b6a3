//! Between text and bytes.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use encoding_rs::Encoding;

use crate::apis::call::{Answer, Call, Native};
use crate::vm::Js;

pub const ALL: &[Native] =
    &[(c"encodeText", encode), (c"decodeText", decode), (c"decodeLabelled", decode_labelled)];

const FORGIVING_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Takes a string and one of `Buffer`'s encodings, and gives an `ArrayBuffer`.
fn encode(call: &Call) -> Answer {
    let low_bytes = || -> Answer<_> { Ok(call.get(0).to_code_units()?.into_iter().map(|unit| unit as u8)) };
    let bytes: Vec<u8> = match call.text(1)?.as_str() {
        "utf8" => call.text(0)?.into_bytes(),
        "utf16le" => call.get(0).to_code_units()?.into_iter().flat_map(u16::to_le_bytes).collect(),
        "base64" | "base64url" => from_base64(low_bytes()?),
        "hex" => {
            let digits: Vec<_> = low_bytes()?.map_while(|digit| char::from(digit).to_digit(16)).collect();
            digits.chunks_exact(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
        }
        _ => low_bytes()?.collect(),
    };
    Ok(call.vm.array_buffer(&bytes)?)
}

/// Node takes both alphabets, skips what is in neither, and stops at the first `=`.
fn from_base64(text: impl Iterator<Item = u8>) -> Vec<u8> {
    let digit = |letter: u8| match letter {
        b'+' | b'-' => Some(b'+'),
        b'/' | b'_' => Some(b'/'),
        _ => letter.is_ascii_alphanumeric().then_some(letter),
    };
    let mut digits: Vec<u8> = text.take_while(|letter| *letter != b'=').filter_map(digit).collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    FORGIVING_BASE64.decode(digits).unwrap_or_default()
}

/// Takes a `Uint8Array` and one of `Buffer`'s encodings of characters.
fn decode(call: &Call) -> Answer {
    let (view, encoding) = ([call.get(0)], call.text(1)?);
    if encoding == "utf16le" {
        let units = Js::read_views(view, (), |[bytes], ()| {
            bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect::<Vec<_>>()
        })?;
        return Ok(call.vm.string_of_code_units(&units)?);
    }
    let text = Js::read_views(view, encoding, |[bytes], encoding| match encoding.as_str() {
        "utf8" => String::from_utf8_lossy(bytes).into_owned(),
        "ascii" => bytes.iter().map(|byte| char::from(byte & 0x7f)).collect(),
        _ => encoding_rs::mem::decode_latin1(bytes).into_owned(),
    })?;
    Ok(call.vm.string(&text)?)
}

/// Takes a `Uint8Array`, a label of the Encoding Standard, and whether more bytes will follow. Gives the encoding's
/// name, the text, whether it had errors, and how many bytes at the end await the rest of their character.
fn decode_labelled(call: &Call) -> Answer {
    let Some(encoding) = Encoding::for_label_no_replacement(call.text(1)?.as_bytes()) else {
        return call.done(());
    };
    let (text, had_errors, waiting) =
        Js::read_views([call.get(0)], (encoding, call.flag(2)), |[bytes], (encoding, is_open)| {
            let mut decoder = encoding.new_decoder_without_bom_handling();
            let mut text =
                String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let had_errors = decoder.decode_to_string(bytes, &mut text, !is_open).2;
            let is_cut = is_open && decoder.decode_to_utf8(&[], &mut [0; 16], true).2 > 0;
            // A decoder does not tell what it holds back, and no character is longer than four bytes.
            let leaves_the_text =
                |count: &usize| encoding.decode_without_bom_handling(&bytes[..bytes.len() - count]).0 == text;
            let waiting = if is_cut { (1..=bytes.len().min(3)).find(leaves_the_text) } else { None };
            (text, had_errors, waiting.unwrap_or(0))
        })?;
    let vm = call.vm;
    let name = vm.string(&encoding.name().to_lowercase())?;
    Ok(vm.array([name, vm.string(&text)?, vm.boolean(had_errors), vm.number(waiting as f64)])?)
}
