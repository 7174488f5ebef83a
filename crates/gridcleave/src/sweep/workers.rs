//! The threads that visit tiles.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fearless_simd::dispatch;

use super::schedule::{Claim, Outcome, Schedule};
use super::shared::Shared;
use super::tile::Tile;
use super::window::Tiling;
use super::{Float, Plan, Rule, Surface};
use crate::{Cell, Result, threads};

/// Under a rule that is not monotone, this many tiles are claimed ahead, and released in that order. So the order does
/// not depend on the threads, of which about as many can be busy.
const AHEAD: usize = 12;
/// The visits that the calling thread makes before it starts others, and then between its reports.
const BATCH: usize = 32;

pub(super) fn settle<R: Rule>(surface: &mut Surface<R::Value>, rule: &R, plan: &Plan<'_>) -> Result<Option<f64>> {
    let Surface { tiling, values, waiting } = surface;
    let targets = Targets::new(*tiling, values, plan);
    let schedule = Schedule::new(*tiling, waiting, plan.limit.min(targets.limit()));
    let crew = Crew {
        state: Mutex::new(State {
            schedule,
            targets,
            ready: VecDeque::new(),
            ended: VecDeque::new(),
            released: 0,
            out: 0,
        }),
        values: Shared::new(values, *tiling),
        plan,
        is_ordered: !R::IS_MONOTONE,
        releases: AtomicUsize::new(0),
        is_over: AtomicBool::new(false),
    };
    let work = |pause: &mut dyn FnMut() -> Result<()>| {
        let mut tile = Box::new(Tile::new(rule));
        let mut visit =
            |claim: &mut Claim| dispatch!(plan.vectors, simd => tile.visit(simd, rule, &crew.values, claim));
        crew.work(&mut visit, pause)
    };
    let report = || {
        let done = crew.state().schedule.share_done();
        plan.control.report(done)
    };
    if threads::are_several(plan.threads) {
        std::thread::scope(|scope| {
            let mut unstarted = 1..plan.threads;
            work(&mut || {
                // If no thread can be had, the others do its share.
                unstarted
                    .by_ref()
                    .for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, || work(&mut || Ok(()))));
                report()
            })
        })?;
    } else {
        work(&mut || report())?;
    }
    let state = crew.state();
    Ok((!crew.gives_up(&state)).then_some(state.schedule.limit))
}

/// What the threads share.
struct Crew<'a, T> {
    state: Mutex<State<'a>>,
    values: Shared<'a, T>,
    plan: &'a Plan<'a>,
    is_ordered: bool,
    /// Changes whenever a thread that waits may find work.
    releases: AtomicUsize,
    is_over: AtomicBool,
}

struct State<'a> {
    schedule: Schedule<'a>,
    targets: Targets,
    /// In a fixed order: the claims that no thread has yet, and a place for the end of each visit under way.
    ready: VecDeque<Claim>,
    ended: VecDeque<Option<(Claim, Outcome)>>,
    /// How many claims have been released, and how many have not.
    released: usize,
    out: usize,
}

/// Ends the work of all threads when one leaves it, even by a panic.
struct Leaving<'a>(&'a AtomicBool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<'a, T: Float> Crew<'a, T> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn gives_up(&self, state: &State<'_>) -> bool {
        self.plan.may_give_up && state.schedule.is_behind()
    }

    /// Visits tiles until none is left, and calls `pause` now and then.
    fn work(&self, visit: &mut dyn FnMut(&mut Claim) -> Outcome, pause: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let _leaving = Leaving(&self.is_over);
        let (mut state, mut visits) = (self.state(), 0usize);
        while !self.is_over.load(Relaxed) && !self.gives_up(&state) {
            let Some((turn, mut claim)) = self.take(&mut state) else {
                if state.out == 0 {
                    break;
                }
                let releases = self.releases.load(Relaxed);
                drop(state);
                self.wait(releases, pause)?;
                state = self.state();
                continue;
            };
            drop(state);
            let outcome = visit(&mut claim);
            visits += 1;
            if visits.is_multiple_of(BATCH) {
                pause()?;
            }
            state = self.state();
            if !self.gives_up(&state) {
                self.end(&mut state, turn, claim, outcome);
            }
        }
        Ok(())
    }

    /// A claim, with its turn in the fixed order.
    fn take(&self, state: &mut State<'_>) -> Option<(usize, Claim)> {
        if !self.is_ordered {
            return state.schedule.claim().inspect(|_| state.out += 1).map(|claim| (0, claim));
        }
        if state.out == 0 {
            state.claim_ahead();
        }
        let claim = state.ready.pop_front()?;
        state.ended.push_back(None);
        Some((state.released + state.ended.len() - 1, claim))
    }

    fn end(&self, state: &mut State<'_>, turn: usize, claim: Claim, outcome: Outcome) {
        if !self.is_ordered {
            return self.release(state, claim, &outcome);
        }
        let place = turn - state.released;
        state.ended[place] = Some((claim, outcome));
        while let Some((claim, outcome)) = state.ended.front_mut().and_then(Option::take) {
            state.ended.pop_front();
            self.release(state, claim, &outcome);
            state.claim_ahead();
        }
    }

    fn release(&self, state: &mut State<'_>, claim: Claim, outcome: &Outcome) {
        if state.targets.update(claim.tile(), |cell| self.values.get(&claim, cell).into()) {
            state.schedule.limit = self.plan.limit.min(state.targets.limit());
        }
        state.schedule.release(claim, outcome);
        (state.released, state.out) = (state.released + 1, state.out - 1);
        self.releases.store(state.released, Relaxed);
    }

    /// A visit takes microseconds, which is less than it takes to wake a thread. So this sleeps only after a long wait.
    fn wait(&self, releases: usize, pause: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        for tries in 0.. {
            if self.releases.load(Relaxed) != releases || self.is_over.load(Relaxed) {
                break;
            }
            match tries {
                ..64 => std::hint::spin_loop(),
                64..256 => std::thread::yield_now(),
                _ => pause().map(|()| std::thread::sleep(Duration::from_micros(100)))?,
            }
        }
        Ok(())
    }
}

impl State<'_> {
    fn claim_ahead(&mut self) {
        while self.out < AHEAD
            && let Some(claim) = self.schedule.claim()
        {
            self.ready.push_back(claim);
            self.out += 1;
        }
    }
}

/// The cells whose values set the limit.
struct Targets {
    /// Each with its tile and its value, by tile.
    cells: Vec<(usize, Cell, f64)>,
    needs_all: bool,
}

impl Targets {
    fn new<T: Float>(tiling: Tiling, values: &[T], plan: &Plan<'_>) -> Self {
        let target = |&cell: &Cell| (tiling.tile_of(cell), cell, values[tiling.position(cell)].into());
        let mut cells = Vec::from_iter(plan.targets.iter().map(target));
        cells.sort_unstable_by_key(|target| target.0);
        Self { cells, needs_all: plan.needs_all }
    }

    /// Reads the values of a tile's targets. Tells whether it has any.
    fn update(&mut self, tile: usize, value: impl Fn(Cell) -> f64) -> bool {
        let first = self.cells.partition_point(|target| target.0 < tile);
        let own = self.cells[first..].iter_mut().take_while(|target| target.0 == tile);
        own.map(|target| target.2 = value(target.1)).count() > 0
    }

    fn limit(&self) -> f64 {
        let values = self.cells.iter().map(|target| target.2);
        values.reduce(if self.needs_all { f64::max } else { f64::min }).unwrap_or(f64::INFINITY)
    }
}
