//! Checks a terrain's parts, and puts them together.

use std::f64::consts::SQRT_2;

use super::relief::SlopeLimit;
use super::{
    Cell, Charge, Connectivity, Costs, Heights, Lattice, Mask, Raster, Relief, Spacing, Terrain, Walk, Wrap,
    check_shape, is_whole,
};
use crate::{Argument, Control, Error, IS_FULL, Result};

impl Terrain {
    /// Starts a terrain of this shape, on which every cell is open at cost 1 and movers take side steps.
    pub fn builder<'a>(rows: usize, cols: usize) -> TerrainBuilder<'a> {
        TerrainBuilder {
            shape: (rows, cols),
            walls: None,
            solid: None,
            exits: None,
            costs: None,
            connectivity: Connectivity::Four,
            wrap: Wrap::None,
            any_angle: false,
            charge: Charge::Enter,
            diagonal: SQRT_2,
            spacing: None,
            elevation: None,
            walk: None,
            max_slope: None,
            slope_spacing: None,
            hardness: None,
            size: 1,
            control: Control::default(),
        }
    }
}

/// The parts of a [`Terrain`]; see [`Terrain::builder`]. A later call replaces an earlier one of the same name.
#[derive(Clone, Debug)]
#[must_use]
pub struct TerrainBuilder<'a> {
    shape: (usize, usize),
    walls: Option<&'a Mask>,
    solid: Option<&'a Mask>,
    exits: Option<&'a Mask>,
    costs: Option<&'a Raster<'a>>,
    connectivity: Connectivity,
    wrap: Wrap,
    any_angle: bool,
    charge: Charge,
    diagonal: f64,
    spacing: Option<Spacing>,
    elevation: Option<&'a Raster<'a>>,
    walk: Option<Walk>,
    max_slope: Option<f64>,
    slope_spacing: Option<Spacing>,
    hardness: Option<&'a Raster<'a>>,
    size: usize,
    control: Control,
}

impl<'a> TerrainBuilder<'a> {
    /// Makes these cells walls.
    pub fn walls(self, walls: &'a Mask) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// Makes these cells solid, even if they are walls.
    pub fn solid(self, solid: &'a Mask) -> Self {
        Self { solid: Some(solid), ..self }
    }

    /// Lets a route stand on these cells only at its ends, as on the tiles by which a creep leaves a Screeps room.
    pub fn exits(self, exits: &'a Mask) -> Self {
        Self { exits: Some(exits), ..self }
    }

    /// Gives each cell a cost from 0 to 1e280, or `inf`, which can never be paid. Nodata cells are solid.
    pub fn costs(self, costs: &'a Raster<'a>) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// Sets the neighbour rule.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
    }

    /// Joins edges of the map; see [`Lattice::new`] for the shapes that allow it.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Lets a route go in any direction. It pays each cell's cost for the length that it has in that cell, and does not
    /// slip between two blocked cells that touch at a corner. This takes the place of the
    /// [`connectivity`](Self::connectivity) and the [`charge`](Self::charge): no cost is above the one that strict
    /// diagonals and the mean give. It does not go with breaches, a size, a diagonal's length, exits or hexagons.
    ///
    /// ```
    /// use gridcleave::{RouteOptions, Terrain};
    ///
    /// let plain = Terrain::builder(4, 5).any_angle(true).build()?;
    /// let route = plain.route(&(0, 0).into(), &(3, 4).into(), &RouteOptions::default())?;
    /// assert_eq!((route.cost(), route.line()), (Some(5.0), Some(&[[0.0, 0.0], [3.0, 4.0]][..])));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    #[doc(alias("eikonal", "fast marching", "theta star"))]
    pub fn any_angle(self, any_angle: bool) -> Self {
        Self { any_angle, ..self }
    }

    /// Sets what a route's step pays.
    pub fn charge(self, charge: Charge) -> Self {
        Self { charge, ..self }
    }

    /// Sets the length of a diagonal step, from 1 to 2. The default is √2, and a side step has length 1.
    pub fn diagonal(self, diagonal: f64) -> Self {
        Self { diagonal, ..self }
    }

    /// Gives steps these lengths, in place of 1 and the diagonal.
    pub fn spacing(self, spacing: Spacing) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// Gives each cell a finite height, for [`walk`](Self::walk) and [`max_slope`](Self::max_slope). Nodata cells are
    /// solid.
    pub fn elevation(self, heights: &'a Raster<'a>) -> Self {
        Self { elevation: Some(heights), ..self }
    }

    /// Makes a route's costs seconds of walking. It needs an [`elevation`](Self::elevation), and takes that and the
    /// [`spacing`](Self::spacing) to be in metres. The cells' costs, if any were given, are the friction.
    ///
    /// ```
    /// use gridcleave::{Raster, RouteOptions, Terrain, Walk};
    ///
    /// let heights = Raster::new(1, 2, vec![0.0, 0.1])?;
    /// let terrain = Terrain::builder(1, 2).elevation(&heights).walk(Walk::Naismith).build()?;
    /// let uphill = terrain.route(&(0, 0).into(), &(0, 1).into(), &RouteOptions::default())?;
    /// assert_eq!(uphill.cost(), Some(0.72 + 6.0 * 0.1));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn walk(self, walk: Walk) -> Self {
        Self { walk: Some(walk), ..self }
    }

    /// Bars a route's steps that are steeper than this, up or down: from 0 to 90 degrees. It needs an
    /// [`elevation`](Self::elevation).
    pub fn max_slope(self, degrees: f64) -> Self {
        Self { max_slope: Some(degrees), ..self }
    }

    /// Measures [`max_slope`](Self::max_slope) over these lengths, in the heights' unit, where steps are charged by
    /// others. By default it uses the [`spacing`](Self::spacing), or else square cells that are 1 wide.
    pub fn slope_spacing(self, spacing: Spacing) -> Self {
        Self { slope_spacing: Some(spacing), ..self }
    }

    /// Says what each wall takes from a route's budget: a whole number from 1 to 2³² − 1, or 1 for nodata. Other cells'
    /// values are ignored.
    pub fn hardness(self, hardness: &'a Raster<'a>) -> Self {
        Self { hardness: Some(hardness), ..self }
    }

    /// Makes a route's mover `size × size` cells. Its position is its top left cell, whose cost it pays. It never
    /// covers a wall or a solid cell, or leaves the map, and so above size 1 it does not go with breaches.
    pub fn size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// Refuses a terrain that would not fit under this limit on memory.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Checks the parts, and copies them into a terrain. Takes time linear in the cells.
    pub fn build(mut self) -> Result<Terrain> {
        if IS_FULL && self.any_angle {
            self.check_any_angle()?;
            (self.connectivity, self.charge) = (Connectivity::EightStrict, Charge::Mean);
        }
        let Self { shape, charge, size, .. } = self;
        let lattice = Lattice::new(shape.0, shape.1, self.connectivity, self.wrap)?;
        let (layout, diagonal) = (lattice.layout, if lattice.is_hex() { 1.0 } else { self.diagonal });
        if IS_FULL {
            self.check_rules()?;
        }
        // The masks, with those that are needed only here, take about a byte a cell.
        let cells = layout.len() as u64;
        let control = self.control.clone().holding(cells * if self.hardness.is_some() { 5 } else { 1 });
        control.check_memory(0)?;
        let mut walls = self.copy(self.walls, "the walls", Argument::Walls)?;
        let mut solid = self.copy(self.solid, "the solid cells", Argument::Solid)?;
        let mut nodata = self.copy(self.costs.map(Raster::nodata), "the costs", Argument::Costs)?;
        nodata.union_with(&self.copy(self.elevation.map(Raster::nodata), "the heights", Argument::Elevation)?)?;
        solid.union_with(&nodata)?;
        walls.subtract(&solid)?;
        let (costs, infinite) = match self.costs {
            Some(raster) => Costs::read(lattice, raster, &solid, &control)?,
            None => (Costs::unit(), Mask::blank(shape.0, shape.1)),
        };
        let exits = self.exits.map(|exits| self.copy(Some(exits), "the exits", Argument::Solid)).transpose()?;
        Ok(Terrain {
            exits: exits.map(|exits| exits.framed(1)),
            relief: self.relief(lattice, &solid, &control.holding(costs.bytes(layout)))?,
            hardness: self.hardness.map(|raster| read_hardness(lattice, raster, &walls)).transpose()?,
            passable: positions(&walls.union(&solid), size).without(&infinite),
            wall_count: walls.count(),
            heightless: self.elevation.map(Raster::nodata).filter(|cells| !cells.is_empty()).cloned(),
            can_breach: !walls.is_empty() && size == 1,
            any_angle: self.any_angle,
            has_costs: self.costs.is_some(),
            spacing: self.spacing.map_or_else(|| Spacing::uniform(1.0, 1.0, diagonal, diagonal), Ok)?,
            open_moves: Default::default(),
            all_moves: Default::default(),
            routing: Default::default(),
            typical_step: Default::default(),
            layout,
            costs,
            infinite,
            nodata,
            walls,
            solid,
            lattice,
            charge,
            diagonal,
            size,
        })
    }

    fn check_any_angle(&self) -> Result<()> {
        let others = [
            (self.connectivity == Connectivity::Hex, Argument::Connectivity, "a hex map"),
            (self.size > 1, Argument::Size, "a size above 1"),
            (self.diagonal != SQRT_2, Argument::Diagonal, "a diagonal's length"),
            (self.exits.is_some(), Argument::Solid, "exits"),
        ];
        let Some((_, argument, name)) = others.into_iter().find(|other| other.0) else { return Ok(()) };
        Err(Error::conflict(Argument::AnyAngle, argument, format!("moving at any angle does not go with {name}")))
    }

    fn check_rules(&self) -> Result<()> {
        if !(1.0..=2.0).contains(&self.diagonal) {
            let message = format!("the length of a diagonal must be from 1 to 2, not {}", self.diagonal);
            return Err(Error::invalid(Argument::Diagonal, message));
        }
        if self.walk.is_some() && self.diagonal != SQRT_2 {
            let message = "a walk does not go with a diagonal's length, since it measures its steps on the ground";
            return Err(Error::conflict(Argument::Walk, Argument::Diagonal, message));
        }
        if self.elevation.is_none() && (self.walk.is_some() || self.max_slope.is_some()) {
            let rule = if self.walk.is_some() { "a walk" } else { "a greatest slope" };
            return Err(Error::invalid(Argument::Elevation, format!("{rule} needs heights; give an elevation")));
        }
        if self.size == 0 {
            return Err(Error::invalid(Argument::Size, "the mover's size must be 1 or more, not 0"));
        }
        if self.size > 1 && self.wrap != Wrap::None {
            let message = "a size above 1 does not go with a wrapped map; take a window of it, or set wrap to none";
            return Err(Error::conflict(Argument::Size, Argument::Wrap, message));
        }
        let for_squares = [
            (self.size > 1, Argument::Size, "a size above 1"),
            (self.walk.is_some(), Argument::Walk, "a walk"),
            (self.diagonal != SQRT_2, Argument::Diagonal, "a diagonal's length"),
            (self.spacing.is_some(), Argument::Spacing, "a unit other than cells"),
        ];
        if let Some((_, argument, name)) = for_squares.into_iter().find(|rule| rule.0)
            && self.connectivity == Connectivity::Hex
        {
            let message = format!("{name} does not go with a hex map, whose cells are hexagons that lie 1 apart");
            return Err(Error::conflict(argument, Argument::Connectivity, message));
        }
        Ok(())
    }

    fn copy(&self, mask: Option<&Mask>, name: &str, argument: Argument) -> Result<Mask> {
        let Some(mask) = mask else { return Mask::new(self.shape.0, self.shape.1) };
        check_shape(name, mask.shape(), self.shape).map_err(|error| error.about(argument))?;
        Ok(mask.clone())
    }

    fn relief(&self, lattice: Lattice, solid: &Mask, control: &Control) -> Result<Option<Relief>> {
        let Some(raster) = self.elevation.filter(|_| IS_FULL && (self.walk.is_some() || self.max_slope.is_some()))
        else {
            return Ok(None);
        };
        let spacing = self.slope_spacing.as_ref().or(self.spacing.as_ref()).cloned();
        let diagonal = if lattice.is_hex() { 1.0 } else { SQRT_2 };
        let spacing = spacing.map_or_else(|| Spacing::uniform(1.0, 1.0, diagonal, diagonal), Ok)?;
        let limit = self.max_slope.map(|degrees| SlopeLimit::new(degrees, spacing)).transpose()?;
        Ok(Some(Relief { heights: Heights::read(lattice, raster, solid, control)?, walk: self.walk, limit }))
    }
}

/// A rimmed array with the hardness of each wall, and that which any other cell would have as one.
fn read_hardness(lattice: Lattice, raster: &Raster<'_>, walls: &Mask) -> Result<Vec<u32>> {
    let layout = lattice.layout;
    check_shape("the hardness", raster.shape(), layout.shape()).map_err(|error| error.about(Argument::Hardness))?;
    let mut hardness = vec![0; layout.len()];
    for cell in (0..layout.rows).flat_map(|row| (0..layout.cols).map(move |col| Cell::new(row, col))) {
        let value = raster.get(cell).unwrap_or(1.0);
        let is_valid = (1.0..=f64::from(u32::MAX)).contains(&value) && is_whole(value);
        if !is_valid && walls.contains(cell) {
            let message =
                format!("the wall at {cell} has the hardness {value}; use a whole number from 1 to {}", u32::MAX);
            return Err(Error::invalid(Argument::Hardness, message).at(cell));
        }
        hardness[layout.index(cell)] = if is_valid { value as u32 } else { 1 };
    }
    lattice.mirror(&mut hardness);
    Ok(hardness)
}

/// The top left cells of the squares of this size that lie on the map and have no blocked cell.
pub(super) fn positions(blocked: &Mask, size: usize) -> Mask {
    let (rows, cols) = blocked.shape();
    if size == 1 {
        return blocked.inverse();
    }
    let mut on_map = Mask::blank(rows, cols);
    if size > rows.min(cols) {
        return on_map;
    }
    on_map.insert_rect(Cell::new(0, 0), Cell::new(rows - size, cols - size)).expect("both corners are on the map");
    // Each round lays the cells over themselves some way to the left, or up, and so doubles the side.
    let mut covered = blocked.clone();
    for stride in [1, cols] {
        let mut side = 1;
        while side < size {
            let jump = side.min(size - side);
            covered = covered.union(&covered.shifted((jump * stride) as isize));
            side += jump;
        }
    }
    on_map.without(&covered)
}
