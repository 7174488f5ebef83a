//! The settings that turn a map into a grid.

use gridcleave::{Charge, Connectivity, Walk, Wrap};

use crate::map::{Area, Layers, Surface, options};
use crate::support::macros::named;
use crate::support::{Error, Flag, Result};

/// What the lengths of steps are measured in. As text: `metres`, `cells` or `map`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Units {
    /// The distances between cell centres on the ground, to 0.5% in any projection.
    Metres,
    /// A side step has length 1.
    Cells,
    /// Those distances in the projection's own plane and unit; on a longitude/latitude raster, in metres.
    Map,
}

named!(Units, "unit": Metres = "metres" | "meters", Cells = "cells", Map = "map");

options! {
    /// The walls, costs and movement rules of a [`Grid`](crate::Grid). What is not set follows the map's format.
    pub struct Settings {
        /// Neighbours: sides; sides and diagonals; no diagonal past a blocked cell; or six hexagons.
        connectivity: Option<Connectivity> = "by format" => value("RULE");
        /// Join the last column to the first (x), the last row (y), or both.
        wrap: Option<Wrap> = "x round the globe" => value("EDGES").rare();
        /// More walls: blocked, but a route may breach them.
        walls: Area;
        /// More solid cells: never entered.
        solid: Area => rare();
        /// values, unit, a table such as 11=10,41=5,*=1, a file, or a formula. Repeat it for more rules.
        costs: Option<Surface> => value("COSTS");
        /// Data on any grid, by a name for formulas and regions: NAME=FILE, or NAME=FILE@FIELD.
        layers: Layers => rare();
        /// Measure lengths on the ground, in cells, or in the projection's plane and unit.
        units: Option<Units> = "metres if georeferenced" => needs_files();
        /// The length of a diagonal step, from 1 to 2.
        diagonal: Option<f64> = "√2; Screeps: 1" => of_steps().value("D").rare();
        /// A step pays for the cell entered, or the mean of its two cells.
        charge: Option<Charge> = "enter; GIS rasters: mean" => of_steps().rare();
        /// Move in any direction, not in eight: routes become lines, and isochrones round.
        any_angle: bool => of_steps();
        /// Make costs seconds of walking, which differ uphill and downhill. Any costs are the friction.
        walk: Option<Walk> => of_steps().value("RULE");
        /// The heights, for walks and slopes: a file, or a formula in metres.
        elevation: Option<Surface> = "the map's values" => rare();
        /// Take no step that is steeper than this, up or down.
        max_slope: Option<f64> => of_steps().value("DEGREES").rare();
        /// What each wall takes from the budget: a table such as A=900,B=300, a file, or a formula.
        hardness: Option<Surface> = "1" => of_steps().rare();
        /// Let a route pass over a Screeps room's exit tiles, and not only start or end on one.
        through_exits: bool => of_steps().rare();
        /// The mover is K×K cells, and its position is its top left cell.
        size: Option<usize> = "1" => of_steps().value("K").rare();
    }
}

impl Settings {
    /// Fails if it asks for any angle, and for a rule of steps that such a mover cannot keep.
    pub(super) fn check_any_angle(&self) -> Result<()> {
        let has_no_diagonals = self.connectivity.filter(|rule| matches!(rule, Connectivity::Four | Connectivity::Hex));
        let enters = self.charge.filter(|&charge| charge == Charge::Enter);
        let others = [
            has_no_diagonals.map(|rule| (Flag::Connectivity.with(rule), "the mover goes in every direction")),
            enters.map(|charge| (Flag::Charge.with(charge), "the mover pays for the length that it has in each cell")),
            self.diagonal.map(|length| (Flag::Diagonal.with(length), "every length is measured")),
        ];
        match others.into_iter().flatten().next().filter(|_| self.any_angle) {
            Some((other, reason)) => Err(Error::conflict(Flag::AnyAngle, other, reason)),
            None => Ok(()),
        }
    }

    /// Whether it names walls, solid cells or costs, which mean nothing to a melt.
    pub(crate) fn names_cells(&self) -> bool {
        !self.walls.is_unset() || !self.solid.is_unset() || self.costs.is_some()
    }

    /// Whether it sets anything that only routes and cuts use.
    pub(crate) fn is_for_grid(&self) -> bool {
        let moves = self.any_angle || self.diagonal.is_some() || self.charge.is_some() || self.size.is_some();
        self.names_cells() || moves || self.uses_heights() || self.hardness.is_some()
    }
}
