//! The settings that turn a map into a grid.

use gridcleave::{Charge, Connectivity, Control};

use crate::macros::{area_setters, named, optional_setters, setters};
use crate::{Area, Costs, Format};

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
    connectivity: Option<Connectivity>,
    pub(crate) diagonal: Option<f64>,
    charge: Option<Charge>,
    pub(crate) units: Option<Units>,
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
    }
    setters! {
        /// Sets the limit on memory for the files that regions and costs name.
        control: Control;
    }

    pub(crate) fn connectivity_on(&self, format: Option<Format>) -> Connectivity {
        self.connectivity.unwrap_or(match format {
            Some(Format::Movingai) => Connectivity::EightStrict,
            Some(Format::Geotiff | Format::Asc) if !self.walls.is_unset() => Connectivity::EightStrict,
            Some(Format::Geotiff | Format::Asc | Format::Screeps) => Connectivity::Eight,
            _ => Connectivity::Four,
        })
    }

    pub(crate) fn diagonal_on(&self, format: Option<Format>) -> f64 {
        self.diagonal.unwrap_or(if format == Some(Format::Screeps) { 1.0 } else { std::f64::consts::SQRT_2 })
    }

    pub(crate) fn charge_on(&self, format: Option<Format>) -> Charge {
        self.charge.unwrap_or(if format.is_some_and(Format::is_gis) { Charge::Mean } else { Charge::Enter })
    }
}
