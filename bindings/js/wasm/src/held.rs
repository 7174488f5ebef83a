//! The one map that the module holds between calls.

use gridcleave::Connectivity;
use gridcleave_io::{Grid, Map, ReadOptions, Settings};

use crate::arguments::{ADDRESSABLE, Arguments, Shape, control};
use crate::error::Result;

pub(crate) struct Held {
    pub(crate) map: Map<'static>,
    /// The limit on memory for jobs that give none of their own.
    pub(crate) limit: u64,
    /// The neighbour rule, if the caller gave one.
    pub(crate) connectivity: Option<Connectivity>,
    settings: Settings,
    grid: Option<Grid>,
}

impl Held {
    /// A map from the `text` of a file, or else from arrays.
    pub(crate) fn new(mut arguments: Arguments) -> Result<Self> {
        let limit = arguments.limit(ADDRESSABLE)?;
        let mut settings = Settings::default().control(control(limit));
        // A file may hold heights, which need not be good costs. So it becomes a grid only when it is used as one.
        let for_grid = ["rows", "walls", "solid", "costs", "diagonal", "charge"].iter().any(|name| arguments.has(name));
        let map = if arguments.has("text") {
            let options = ReadOptions::default().format(arguments.choice("format")?).nodata(arguments.number("nodata"));
            let map = Map::from_bytes(&arguments.content(), &options.control(control(limit)))?;
            let table = arguments.choice("costs")?;
            let array = arguments.raster("costs", shape_of(&map))?.map(|costs| match arguments.number("nodata") {
                Some(nodata) => costs.with_nodata_value(nodata).into(),
                None => costs.into(),
            });
            settings = settings.costs(table.or(array));
            map
        } else {
            let shape = arguments.shape(limit)?;
            let costs = arguments.raster("costs", shape)?;
            costs.map_or_else(|| Map::blank(shape.rows, shape.cols), Map::from).with_nodata(arguments.number("nodata"))
        };
        let connectivity = arguments.choice("connectivity")?;
        let settings = settings
            .walls(arguments.area("walls", shape_of(&map))?)
            .solid(arguments.area("solid", shape_of(&map))?)
            .connectivity(connectivity)
            .diagonal(arguments.number("diagonal"))
            .charge(arguments.choice("charge")?);
        let grid = for_grid.then(|| Grid::new(&map, &settings)).transpose()?;
        Ok(Self { map, limit, connectivity, settings, grid })
    }

    pub(crate) fn shape(&self) -> Shape {
        shape_of(&self.map)
    }

    pub(crate) fn grid(&mut self) -> Result<&Grid> {
        match &mut self.grid {
            Some(grid) => Ok(grid),
            unbuilt => Ok(unbuilt.insert(Grid::new(&self.map, &self.settings)?)),
        }
    }

    pub(crate) fn warnings(&self) -> &[String] {
        self.grid.as_ref().map_or(self.map.warnings(), Grid::warnings)
    }
}

fn shape_of(map: &Map<'_>) -> Shape {
    Shape { rows: map.rows(), cols: map.cols() }
}
