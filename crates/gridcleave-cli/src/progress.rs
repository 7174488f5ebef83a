//! A progress bar that appears only on a terminal, and only once the work has proved long.

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gridcleave::Control;
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// Runs `work` with a control that reports to a bar, and clears the bar.
pub(crate) fn with_bar<T>(label: &'static str, control: &Control, work: impl FnOnce(Control) -> T) -> T {
    if std::env::var_os("GRIDCLEAVE_PROGRESS").is_some() {
        return work(in_lines(control));
    } else if !std::io::stderr().is_terminal() {
        return work(control.clone());
    }
    let (bar, started) = (Arc::new(OnceLock::new()), Instant::now());
    let shared = Arc::clone(&bar);
    let done = work(control.clone().progress(move |share| {
        if started.elapsed() > PATIENCE {
            shared.get_or_init(|| new_bar(label)).set_position((share * STEPS as f64) as u64);
        }
        ControlFlow::Continue(())
    }));
    bar.get().inspect(|bar| bar.finish_and_clear());
    done
}

/// For a program that runs the command: a line for each change of the percentage.
fn in_lines(control: &Control) -> Control {
    let last = AtomicU32::new(u32::MAX);
    control.clone().progress(move |share| {
        let percent = (share * 100.0) as u32;
        if last.swap(percent, Ordering::Relaxed) != percent {
            _ = writeln!(std::io::stderr(), "progress: {percent}");
        }
        ControlFlow::Continue(())
    })
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style).with_message(label)
}
