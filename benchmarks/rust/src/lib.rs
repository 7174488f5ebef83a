//! What the races in `benches` share. Run them with `cargo bench -p gridcleave-benchmarks`.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// This folder of `../shared/data`, beside the checkout. Where it is absent, says that the race is skipped.
pub fn data(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(folder);
    if !path.is_dir() {
        println!("Skipped: there is no ../shared/data/{folder} beside the checkout.");
        return None;
    }
    Some(path)
}

/// The median time of `work` in milliseconds, over half a second of runs, or one run if that takes longer.
pub fn median_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let (mut times, started) = (Vec::new(), Instant::now());
    while times.is_empty() || started.elapsed() < Duration::from_millis(500) {
        let before = Instant::now();
        black_box(work());
        times.push(before.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}
