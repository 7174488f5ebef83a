//! Amounts of memory as text, such as `64M`.

use crate::support::{Error, Result};

/// Reads a size such as `64M`, `1.5GiB` or `1000000` as bytes. K, M, G and T are powers of 1,024.
///
/// ```
/// assert_eq!(gridcleave_io::front::parse_memory("64M")?, 64 << 20);
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
pub fn parse_memory(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let digits = lower.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let shift = match &lower[digits.len()..] {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        "t" | "tb" | "tib" => Some(40),
        _ => None,
    };
    match (digits.trim().parse::<f64>(), shift) {
        (Ok(number), Some(shift)) if number >= 0.0 => Ok((number * (1u64 << shift) as f64) as u64),
        _ => Err(Error::new(format!("{text:?} is not an amount of memory; write it like 64M or 2G"))),
    }
}
