//! Writing lengths as text.

use std::fmt;

/// `length` without the last digits, which depend on the order of its sum.
pub(crate) fn rounded(length: f64) -> f64 {
    format!("{length:.11e}").parse().unwrap_or(length)
}

/// Writes a length to 8 decimals, or to four digits if that is more, without trailing zeros.
pub(crate) struct Decimal(pub(crate) f64);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 > 0.0 && self.0 < 1e-5 {
            return Rough(self.0).fmt(f);
        }
        // Whole numbers are written several times faster than floats, which counts among queries.
        let (mut whole, mut places) = (self.0.trunc(), 8);
        let mut fraction = ((self.0 - whole) * 1e8).round() as u32;
        if fraction == 100_000_000 {
            (whole, fraction) = (whole + 1.0, 0);
        }
        if whole < 1e18 { write!(f, "{}", whole as u64) } else { write!(f, "{whole}") }?;
        if fraction == 0 {
            return Ok(());
        }
        while fraction.is_multiple_of(10) {
            (fraction, places) = (fraction / 10, places - 1);
        }
        write!(f, ".{fraction:0places$}")
    }
}

/// Writes an estimate to two decimals, or to four digits if that is more, without trailing zeros.
pub(crate) struct Rough(pub(crate) f64);

impl fmt::Display for Rough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = if self.0 > 0.0 { (3.0 - self.0.log10().floor()).max(2.0) } else { 2.0 };
        let text = format!("{:.*}", places as usize, self.0);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[test]
fn an_estimate_keeps_four_digits_however_small_it_is() {
    let lengths = [0.0, 100.0, 41.2749, 1234.567, 2f64.sqrt(), 4.12345e-6];
    assert_eq!(
        lengths.map(|length| Rough(length).to_string()),
        ["0", "100", "41.27", "1234.57", "1.414", "0.000004123"]
    );
}

#[test]
fn a_length_is_written_to_eight_decimals_without_trailing_zeros() {
    let lengths = [0.0, 6.0, 2.0 + 8f64.sqrt(), 4e-6, 0.999_999_999, 1.5, 1e20, 3.14159e-12];
    assert_eq!(
        lengths.map(|length| Decimal(length).to_string()),
        [
            "0",
            "6",
            "4.82842712",
            "0.000004",
            "1",
            "1.5",
            "100000000000000000000",
            "0.000000000003142"
        ]
    );
}
