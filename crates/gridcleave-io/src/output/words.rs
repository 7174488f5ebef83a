//! Figures in words.

/// Seconds as a person says them: "45 s", "12 min", "6 h 05 min".
pub fn duration(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round();
    if seconds < 120.0 {
        format!("{seconds:.0} s")
    } else if minutes < 60.0 {
        format!("{minutes} min")
    } else {
        format!("{} h {:02} min", (minutes / 60.0).floor(), minutes % 60.0)
    }
}

/// A part of a whole, which never reads as none or all unless it is.
pub fn percent(part: f64, all: f64) -> String {
    let share = if all > 0.0 { 100.0 * part / all } else { 0.0 };
    format!("{:.1}%", if share > 0.0 && share < 100.0 - 1e-9 { share.clamp(0.1, 99.9) } else { share })
}
