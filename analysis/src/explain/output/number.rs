//! Cheap decimal text for the files that have millions of numbers.

use loopsim_core::Time;

pub(super) fn push_integer(out: &mut Vec<u8>, value: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

/// Writes a time exactly, in milliseconds, without trailing zeros.
#[inline]
pub(super) fn push_ms(out: &mut Vec<u8>, time: Time) {
    push_fixed::<1_000_000>(out, time.nanos());
}

/// The same in microseconds.
pub(super) fn push_micros(out: &mut Vec<u8>, time: Time) {
    push_fixed::<1_000>(out, time.nanos());
}

/// Writes the shortest text that reads back as `value`.
#[inline]
pub(super) fn push_float(out: &mut Vec<u8>, value: f64) {
    let time = Time::from_ms(value);
    if time.ms() == value && value.abs() < 1e9 {
        push_ms(out, time);
    } else {
        out.extend_from_slice(ryu::Buffer::new().format(value).as_bytes());
    }
}

#[inline]
fn push_fixed<const UNIT: u64>(out: &mut Vec<u8>, nanos: i64) {
    if nanos < 0 {
        out.push(b'-');
    }
    let (whole, fraction) = (nanos.unsigned_abs() / UNIT, nanos.unsigned_abs() % UNIT);
    push_integer(out, whole);
    if fraction > 0 {
        // Adding the unit keeps the fraction's leading zeros, behind a 1 that becomes the point.
        let point = out.len();
        push_integer(out, (UNIT + fraction) as u32);
        out[point] = b'.';
        while out.pop_if(|digit| *digit == b'0').is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn text(value: f64) -> String {
        let mut out = Vec::new();
        push_float(&mut out, value);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn numbers_are_written_plainly() {
        assert_eq!([0.0, 10.0, -0.000_05, 100.25].map(text), ["0", "10", "-0.00005", "100.25"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_number_reads_back(nanos in -(1i64 << 55)..1 << 55, shift in 0..50, other in any::<f64>()) {
            for value in [Time::from_nanos(nanos >> shift).ms(), other] {
                prop_assert_eq!(text(value).parse::<f64>().unwrap(), value);
            }
        }
    }
}
