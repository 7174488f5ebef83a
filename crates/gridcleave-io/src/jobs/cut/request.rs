//! What may be asked of a cut.

use gridcleave::{Control, Nearest, Price};

use crate::map::{Area, Surface};
use crate::support::macros::{area_setters, optional_setters, setters};

/// What to ask of [`Grid::cut`](crate::Grid::cut).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CutRequest {
    pub(super) source: Area,
    pub(super) target: Area,
    pub(super) no_build: Area,
    pub(super) protect: Area,
    pub(super) price: Option<Price>,
    pub(super) reward: Option<Surface>,
    pub(super) nearest: Option<Nearest>,
    pub(super) tradeoff: bool,
    pub(super) proof: bool,
    pub(super) chokepoints: bool,
    pub(super) control: Control,
}

impl CutRequest {
    area_setters! {
        /// Adds cells to the source. The default is a text map's `S` and `K`.
        source;
        /// Adds cells to the target, or makes it `outside`. The default is a text map's `T` and `H`, or a Screeps
        /// room's `exits`.
        target;
        /// Adds cells that cannot be blocked, to a text map's `o` and a Screeps room's `exits+1`.
        no_build;
        /// Adds cells that the target must not reach, and that may themselves be blocked. They may stand in for the source.
        protect;
    }
    optional_setters! {
        /// Sets what a cost is paid for: a cell, as by default, or a unit of a line's length.
        price: Price;
        /// Sets what each kept cell is worth. The cut then has the least cost less rewards.
        reward: Surface;
        /// Picks among the cheapest cuts.
        nearest: Nearest;
    }
    setters! {
        /// Also finds what more barrier would buy.
        tradeoff: bool;
        /// Also gives paths that show that no cheaper cut exists.
        proof: bool;
        /// Also gives the cells that would part the regions all alone.
        chokepoints: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }

    pub(super) fn is_line(&self) -> bool {
        self.price == Some(Price::Length)
    }
}
