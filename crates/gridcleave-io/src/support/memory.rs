//! Memory limits: as people write them, and as the machine sets them.

use crate::support::{Error, Result};

/// Reads a size such as `64M`, `1.5GiB` or `1000000` as bytes. K, M, G and T are powers of 1,024.
///
/// ```
/// assert_eq!(gridcleave_io::parse_memory("64M")?, 64 << 20);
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

/// The bytes that this process could hold now, within any container's limit. `None` where the system does not
/// tell, which is everywhere but on Linux. It reads a few small files, so ask once for many small jobs.
#[cfg(feature = "files")]
pub fn available_memory() -> Option<u64> {
    let read = |path: &str| std::fs::read_to_string(path).ok();
    let figure = |text: &str, key: &str| -> Option<u64> {
        text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
    };
    let free = figure(&read("/proc/meminfo")?, "MemAvailable:")? * 1024;
    let groups = read("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let limits = (std::path::Path::new(group).ancestors())
        .map(|folder| format!("/sys/fs/cgroup{}/memory.max", folder.display()))
        .chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".to_owned()])
        .filter_map(|path| figure(&read(&path)?, ""));
    let address_space = read("/proc/self/limits").and_then(|text| figure(&text, "Max address space"));
    Some(limits.chain(address_space).fold(free, u64::min))
}
