//! A map that the module holds between calls.

use gridcleave_io::front::LazyGrid;
use gridcleave_io::{CostDistanceAnswer, Grid, Map, MeltRequest, ReadOptions, Settings};

use crate::arguments::{ADDRESSABLE, Arguments, Shape, control};
use crate::error::Result;

pub(crate) struct Held {
    pub(crate) lazy: LazyGrid,
    /// The limit on memory for jobs that give none of their own.
    pub(crate) limit: u64,
    /// What a melt takes from the settings.
    pub(crate) melt_defaults: MeltRequest,
    /// The search that a path was last asked of, with its key.
    pub(crate) last_distance: Option<(String, CostDistanceAnswer)>,
}

impl Held {
    /// A map from the `text` of a file, or else from arrays.
    pub(crate) fn new(mut arguments: Arguments) -> Result<Self> {
        let (limit, is_read) = (arguments.limit(ADDRESSABLE)?, arguments.has("text"));
        let map = if is_read { read(&mut arguments, limit)? } else { of_arrays(&mut arguments, limit)? };
        // An array that leads the rules of the costs has become the map.
        let has_rules = !is_read && map.bytes() > 0 && arguments.has("costs");
        let first = has_rules.then(|| "values".parse()).transpose()?;
        let settings = arguments.options(Settings::default().costs(first), shape_of(&map))?.control(control(limit));
        let melt_defaults = MeltRequest::default().under(&settings);
        let held = Self { lazy: LazyGrid::new(map, settings)?, limit, melt_defaults, last_distance: None };
        // Arrays were given as costs, while a file may hold heights.
        if !is_read {
            held.grid()?;
        }
        Ok(held)
    }

    pub(crate) fn shape(&self) -> Shape {
        shape_of(self.lazy.map())
    }

    pub(crate) fn grid(&self) -> Result<&Grid> {
        Ok(self.lazy.grid()?)
    }
}

fn read(arguments: &mut Arguments, limit: u64) -> Result<Map<'static>> {
    let options = arguments.options(ReadOptions::default(), Shape { rows: 0, cols: 0 })?;
    Ok(Map::from_bytes(&arguments.content(), &options.control(control(limit)))?)
}

fn of_arrays(arguments: &mut Arguments, limit: u64) -> Result<Map<'static>> {
    let shape = arguments.shape(limit)?;
    let map = arguments.raster("costs", shape)?.map_or_else(|| Map::blank(shape.rows, shape.cols), Map::from);
    Ok(map.with_nodata(arguments.number("nodata")))
}

fn shape_of(map: &Map<'_>) -> Shape {
    Shape { rows: map.rows(), cols: map.cols() }
}
