//! Many routes, on all cores.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Route, RouteOptions};
use crate::grid::check_cell;
use crate::{Argument, Cell, ErrorKind, Result, Terrain};

impl Terrain {
    /// Answers each `(source, target)` pair as [`Terrain::route`] would, in order, on all cores.
    ///
    /// A pair whose start is blocked gets an error of its own. Any other error, such as a cell off the map, fails
    /// the whole call.
    ///
    /// ```
    /// use gridcleave::{Cell, RouteOptions, Terrain};
    ///
    /// let terrain = Terrain::builder(3, 3).build()?;
    /// let pairs = [(Cell::new(0, 0), Cell::new(2, 2)), (Cell::new(1, 1), Cell::new(1, 2))];
    /// let routes = terrain.routes(&pairs, &RouteOptions::default())?;
    /// assert_eq!(routes[1].as_ref().unwrap().cost(), Some(1.0));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn routes(&self, pairs: &[(Cell, Cell)], options: &RouteOptions) -> Result<Vec<Result<Route>>> {
        options.check()?;
        for &(source, target) in pairs {
            check_cell(source, self.layout.shape()).map_err(|error| error.about(Argument::Source))?;
            check_cell(target, self.layout.shape()).map_err(|error| error.about(Argument::Target))?;
        }
        // Each thread has a workspace, so a tight memory limit allows fewer.
        let fits = |threads: &usize| {
            options.control.check_memory(self.bytes() + (threads * 16 * self.layout.len()) as u64).is_ok()
        };
        let threads = (2..=options.control.thread_count().min(pairs.len())).rev().find(fits).unwrap_or(1);
        let (next, stop) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        let report = {
            let (next, stop, control, total) = (next.clone(), stop.clone(), options.control.clone(), pairs.len());
            move || {
                if control.report(next.load(Relaxed).saturating_sub(threads) as f64 / total.max(1) as f64).is_err() {
                    stop.store(true, Relaxed);
                }
            }
        };
        let work = |reports: bool| -> Result<Vec<(usize, Result<Route>)>> {
            let (halt, report) = (stop.clone(), reports.then(|| report.clone()));
            let control = options.control.clone().progress(move |_| {
                report.iter().for_each(|report| report());
                if halt.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let (options, mut answers) = (options.clone().control(control), Vec::new());
            loop {
                let place = next.fetch_add(1, Relaxed);
                let Some(&(source, target)) = pairs.get(place) else { return Ok(answers) };
                match options.control.report(0.0).and_then(|()| self.route_between(&[source], &[target], &options)) {
                    Err(error) if error.kind() != ErrorKind::BlockedStart => {
                        stop.store(true, Relaxed);
                        return Err(error);
                    }
                    answer => answers.push((place, answer)),
                }
            }
        };
        let mut shares = Vec::new();
        std::thread::scope(|scope| {
            let (sender, finished) = std::sync::mpsc::channel();
            for _ in 1..threads {
                let (sender, work) = (sender.clone(), &work);
                // If no thread can be had, this one does its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work(false)));
            }
            drop(sender);
            shares.push(work(true));
            while shares.len() < threads {
                match finished.recv_timeout(Duration::from_millis(20)) {
                    Ok(share) => shares.push(share),
                    Err(std::sync::mpsc::RecvTimeoutError::Timeout) => report(),
                    Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        // The error that stopped the others comes first.
        shares.sort_by_key(|share| share.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled));
        let mut answers: Vec<_> = shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        if stop.load(Relaxed) {
            return Err(crate::control::cancelled());
        }
        answers.sort_unstable_by_key(|&(place, _)| place);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }
}
