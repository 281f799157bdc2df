//! Numbers and times as people read them.

use std::time::Duration;

use num_bigint::BigUint;

use crate::plan::Share;

/// The most digits that are shown in full.
const FULL_DIGITS: usize = 36;
/// How many are shown of a longer number.
const LEADING_DIGITS: usize = 12;

/// `12,988,816`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number in full, or its leading digits and its length. A huge one takes a while.
pub fn abridged(number: &BigUint) -> String {
    // Dividing by a power of ten is far quicker than writing out every digit.
    let dropped =
        ((number.bits() as f64 * std::f64::consts::LOG10_2) as usize).saturating_sub(2 * FULL_DIGITS);
    let digits = (number / BigUint::from(10u32).pow(dropped as u32)).to_string();
    if digits.len() <= FULL_DIGITS {
        return grouped(digits);
    }
    format!("{}… ({} digits)", &digits[..LEADING_DIGITS], grouped(digits.len() + dropped))
}

/// Digits in groups if they fit the width, and otherwise the first few and a power of ten: `1.298e7`.
pub fn within(digits: &str, width: usize) -> String {
    if digits.len() + digits.len().saturating_sub(1) / 3 <= width || digits.len() < 6 {
        return grouped(digits);
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1)
}

/// The logarithm of a number of any length, to base 10. It is minus infinity for 0.
pub fn magnitude(digits: &str) -> f64 {
    let leading = &digits[..digits.len().min(15)];
    leading.parse().map_or(0.0, f64::log10) + (digits.len() - leading.len()) as f64
}

/// `part / whole` for numbers of any size, or 0 if `whole` is.
pub fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let dropped = whole.bits().saturating_sub(64);
    let float = |number: &BigUint| num_traits::ToPrimitive::to_f64(&(number >> dropped)).unwrap_or(0.0);
    if whole.bits() == 0 { 0.0 } else { float(part) / float(whole) }
}

/// `0.4 ms`, `12.3 s`, `5 min 02 s`, `3 h 20 min`.
pub fn duration(time: Duration) -> String {
    duration_in_seconds(time.as_secs_f64())
}

/// The same for a number of seconds, however absurd.
pub fn duration_in_seconds(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    let whole = seconds as u64;
    match seconds {
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..60.0 => format!("{seconds:.1} s"),
        ..3600.0 => format!("{} min {:02} s", whole / 60, whole % 60),
        ..172_800.0 => format!("{} h {:02} min", whole / 3600, whole / 60 % 60),
        _ if seconds < 2.0 * YEAR => format!("{} days", whole / 86_400),
        _ if seconds < 1e6 * YEAR => format!("{} years", grouped((seconds / YEAR) as u64)),
        _ if seconds.is_finite() => format!("{:.0e} years", seconds / YEAR),
        _ => "for ever".into(),
    }
}

/// `950`, `12.3 k`, `4.5 M`.
pub fn rounded(number: f64) -> String {
    match number {
        ..10.0 => format!("{number:.1}"),
        ..1e3 => format!("{number:.0}"),
        ..1e6 => format!("{:.1} k", number / 1e3),
        ..1e9 => format!("{:.1} M", number / 1e6),
        _ => format!("{:.1} G", number / 1e9),
    }
}

/// A share, which is never rounded to all or nothing.
pub fn percent(share: Share) -> String {
    match share {
        Share::Never => "never".into(),
        Share::Always => "always".into(),
        Share::Some(..0.001) => "<0.1%".into(),
        Share::Some(0.999..) => ">99.9%".into(),
        Share::Some(share) => format!("{:.1}%", 100.0 * share),
    }
}

/// A bar of `width` columns filled to `share`, in halves. Anything above nothing shows.
pub fn bar(share: f64, width: usize) -> String {
    let least = usize::from(share > 0.0 && width > 0);
    let halves = ((share.clamp(0.0, 1.0) * 2.0 * width as f64) as usize).max(least);
    "━".repeat(halves / 2) + &"╸".repeat(halves % 2)
}

/// A [`grouped`] count that is still growing, in at most `width` columns if it can be: `96+`, `12,345k+`, `12M+`.
/// Digits are dropped and never rounded up, so it stays true.
pub fn at_least(count: &str, width: usize) -> String {
    let groups: Vec<&str> = count.split(',').collect();
    let forms = ["", "k", "M", "G", "T"].into_iter().zip((1..=groups.len()).rev());
    let forms: Vec<String> =
        forms.map(|(unit, kept)| format!("{}{unit}+", groups[..kept].join(","))).collect();
    forms.iter().find(|form| form.len() <= width).or(forms.last()).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_is_its_leading_digits_and_its_length() {
        assert_eq!(abridged(&12_988_816u32.into()), "12,988,816");
        assert_eq!(abridged(&BigUint::ZERO), "0");
        for length in [37, 72, 73, 74, 1000, 1234] {
            let power = BigUint::from(10u32).pow(length);
            assert_eq!(abridged(&(&power - 1u32)), format!("999999999999… ({} digits)", grouped(length)));
            assert_eq!(abridged(&power), format!("100000000000… ({} digits)", grouped(length + 1)));
        }
    }

    #[test]
    fn a_bar_takes_any_share() {
        assert_eq!(bar(0.5, 3), "━╸");
        assert_eq!(bar(1e-9, 3), "╸");
        assert_eq!([f64::NAN, -1.0, f64::INFINITY].map(|share| bar(share, 2)), ["", "", "━━"]);
    }

    #[test]
    fn a_growing_count_drops_digits_to_fit() {
        assert_eq!(
            [11, 10, 7, 0].map(|width| at_least("12,999,999", width)),
            ["12,999,999+", "12,999k+", "12M+", "12M+"]
        );
    }

    #[test]
    fn times_take_the_unit_that_suits_them() {
        let times =
            [0.0004, 0.25, 12.34, 302.0, 12_000.0, 1e6, 1e10, 1e30, f64::NAN].map(duration_in_seconds);
        let expected = [
            "0.4 ms",
            "250 ms",
            "12.3 s",
            "5 min 02 s",
            "3 h 20 min",
            "11 days",
            "316 years",
            "3e22 years",
            "for ever",
        ];
        assert_eq!(times, expected);
    }
}
