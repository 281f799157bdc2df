//! The product formula as a calculator would evaluate it, to show where that goes wrong.

use std::f64::consts::PI;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::FromPrimitive;

use crate::search::Fact;

/// Numbers up to this are shown in full.
const MAX_IN_FULL: f64 = 1e21;

/// `sqrt |∏ (2cos(πk/(m + 1)) + 2i·cos(πl/(n + 1)))|`, term by term in 64-bit floats.
///
/// It stops once the product is not a number, which on a large board is within a few thousand terms.
fn value(files: u32, ranks: u32) -> f64 {
    let cosines = |side: u32| (1..=side).map(move |k| 2.0 * (PI * f64::from(k) / f64::from(side + 1)).cos());
    let mut real = 1.0;
    let mut imaginary = 0.0;
    for x in cosines(files) {
        for y in cosines(ranks) {
            (real, imaginary) = (real * x - imaginary * y, real * y + imaginary * x);
            if f64::is_nan(real) || f64::is_nan(imaginary) {
                return f64::NAN;
            }
        }
    }
    real.hypot(imaginary).sqrt()
}

/// The floating-point value for a rectangle, rounded, and how it compares with the exact total.
pub fn fact(files: u32, ranks: u32, total: &BigUint) -> Fact {
    Fact::new("floating point", verdict(value(files, ranks).round(), total))
}

fn verdict(value: f64, total: &BigUint) -> String {
    let Some(rounded) = BigInt::from_f64(value) else { return format!("{value} (wrong: overflow)") };
    let error = &rounded - BigInt::from(total.clone());
    let way = match error.sign() {
        Sign::NoSign => return format!("{rounded} (right)"),
        Sign::Minus => "few",
        Sign::Plus => "many",
    };
    if value < MAX_IN_FULL {
        return format!("{rounded} (wrong: {} too {way})", error.magnitude());
    }
    let shown = rounded.to_string();
    let exact = total.to_string();
    let agreed = shown.bytes().zip(exact.bytes()).take_while(|(a, b)| a == b).count();
    if shown.len() == exact.len() {
        format!("{value:e} (wrong from digit {})", agreed + 1)
    } else {
        format!("{value:e} (wrong: too {way})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_goes_wrong_in_floating_point() {
        assert_eq!(fact(8, 8, &12_988_816u32.into()).value, "12988816 (right)");
        assert_eq!(fact(2, 3, &3u32.into()).value, "3 (right)");
        assert!(fact(9, 9, &BigUint::ZERO).value.ends_with("too many)"));
        assert!(fact(12, 12, &53_060_477_521_960_000u64.into()).value.contains("(wrong: "));
        for (files, ranks) in [(36, 36), (5000, 5000), (1, 1_000_000), (1_000_000, 2)] {
            assert!(value(files, ranks).is_nan(), "{files}x{ranks}");
        }
    }

    #[test]
    fn a_verdict_says_how_far_off_a_value_is() {
        assert_eq!(verdict(37.0, &BigUint::ZERO), "37 (wrong: 37 too many)");
        assert_eq!(verdict(584.0, &1000u32.into()), "584 (wrong: 416 too few)");
        assert_eq!(verdict(1e22, &(10u128.pow(22) + 10u128.pow(7)).into()), "1e22 (wrong from digit 16)");
        assert_eq!(verdict(1e22, &BigUint::ZERO), "1e22 (wrong: too many)");
        assert_eq!(verdict(f64::NAN, &BigUint::ZERO), "NaN (wrong: overflow)");
    }
}
