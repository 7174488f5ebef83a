//! The settings that turn a map into a grid.

use gridcleave::{Charge, Connectivity, Control, Walk};

use crate::map::{Area, Costs, Hardness, Surface};
use crate::support::macros::{area_setters, named, optional_setters, setters};

/// What the lengths of steps are measured in. As text: `cells` or `map`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Units {
    /// A side step has length 1.
    #[default]
    Cells,
    /// The true distances between cell centres: in the map's units, or in metres on a longitude/latitude raster.
    Map,
}

named!(Units, "unit": Cells = "cells", Map = "map");

/// The walls, costs and movement rules of a [`Grid`](crate::Grid). What is not set follows the map's format.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Settings {
    pub(crate) walls: Area,
    pub(crate) solid: Area,
    pub(crate) costs: Option<Costs>,
    pub(crate) connectivity: Option<Connectivity>,
    pub(crate) diagonal: Option<f64>,
    pub(crate) charge: Option<Charge>,
    pub(crate) units: Option<Units>,
    pub(super) walk: Option<Walk>,
    pub(super) elevation: Option<Surface>,
    pub(super) max_slope: Option<f64>,
    pub(super) hardness: Option<Hardness>,
    pub(super) size: Option<usize>,
    pub(crate) control: Control,
}

impl Settings {
    area_setters! {
        /// Adds walls.
        walls;
        /// Adds solid cells. Solid wins over wall.
        solid;
    }
    optional_setters! {
        /// Sets where the costs come from.
        costs: Costs;
        /// Sets the neighbour rule.
        connectivity: Connectivity;
        /// Sets the length of a diagonal step, from 1 to 2.
        diagonal: f64;
        /// Sets what a route's step pays.
        charge: Charge;
        /// Sets what the lengths of steps are measured in.
        units: Units;
        /// Makes a route's costs seconds of walking, which differ uphill and downhill. Any costs are the friction.
        walk: Walk;
        /// Gives the heights in metres, for a walk or a greatest slope. The default is the values of a map that was read,
        /// which are then not charged as costs.
        elevation: Surface;
        /// Bars steps that are steeper than this many degrees, up or down.
        max_slope: f64;
        /// Sets what each wall takes from a route's budget.
        hardness: Hardness;
        /// Makes a route's mover this many cells square. Its position is its top left cell.
        size: usize;
    }
    setters! {
        /// Sets the limit on memory for the files that regions and costs name.
        control: Control;
    }

    /// Whether it names walls, solid cells or costs, which mean nothing to a melt.
    pub(crate) fn names_cells(&self) -> bool {
        !self.walls.is_unset() || !self.solid.is_unset() || self.costs.is_some()
    }

    /// Whether it sets anything that only routes and cuts use.
    pub(crate) fn is_for_grid(&self) -> bool {
        let moves = self.diagonal.is_some() || self.charge.is_some() || self.size.is_some();
        self.names_cells() || moves || self.uses_heights() || self.elevation.is_some() || self.hardness.is_some()
    }
}
