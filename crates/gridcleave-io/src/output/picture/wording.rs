//! Numbers as a person reads them.

use crate::support::text::{plural_ending, printable_line, shortened};

/// About five digits, with commas between thousands.
pub(super) fn number(value: f64) -> String {
    let size = value.abs();
    if value == 0.0 {
        return "0".to_owned();
    }
    if !(1e-4..1e12).contains(&size) {
        let text = format!("{value:.3e}");
        return match text.split_once('e') {
            Some((digits, power)) => format!("{}e{power}", trimmed(digits)),
            None => text,
        };
    }
    let decimals = (4.0 - size.log10().floor()).max(0.0) as usize;
    let mut text = trimmed(&format!("{size:.decimals$}")).to_owned();
    let whole = text.find('.').unwrap_or(text.len());
    (1..whole).rev().filter(|place| (whole - place).is_multiple_of(3)).for_each(|place| text.insert(place, ','));
    if value < 0.0 { format!("−{text}") } else { text }
}

/// As [`number`], but rounded up, so that the time shown is never before its event.
pub(super) fn time(value: f64) -> String {
    let scale = 10f64.powf((4.0 - value.abs().log10().floor()).max(0.0));
    let rounded = (value * scale).round();
    let is_plain = (1e-4..1e12).contains(&value.abs());
    number(if is_plain && rounded / scale < value { (rounded + 1.0) / scale } else { value })
}

/// "1 cell", "2 cells".
pub(super) fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(amount as f64), plural_ending(amount, noun))
}

/// A length with its unit, if that is known.
pub(super) fn distance(length: f64, unit: Option<&str>) -> String {
    match unit {
        Some("m") if length >= 1000.0 => format!("{} km", number(length / 1000.0)),
        Some(unit) => format!("{} {unit}", number(length)),
        None => number(length),
    }
}

/// The name of the site at this place in the list, short and on one line.
pub(super) fn site_name(place: usize, name: &str) -> String {
    if !super::ink::can_spell(name) {
        return format!("site {}", place + 1);
    }
    printable_line(&shortened(name, 24))
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn trimmed(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        let shown = [0.0, 100.0, 1234567.0, -1234.56, 0.012345678, 2.5e20, 1e-9, f64::INFINITY].map(number);
        assert_eq!(shown, ["0", "100", "1,234,567", "−1,234.6", "0.012346", "2.5e20", "1e-9", "inf"]);
    }

    #[test]
    fn times_are_never_early() {
        assert_eq!([32.604244, 16.25, 0.3, 0.0, -1.234567].map(time), ["32.605", "16.25", "0.3", "0", "−1.2345"]);
    }
}
