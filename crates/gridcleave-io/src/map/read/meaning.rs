//! Values that are not what a job would take them for: colours, voids, classes, and a collar of zeros.

use gridcleave::{Cell, Mask};

use crate::formats::{Colours, voids_in};
use crate::map::Map;
use crate::support::json::Number;
use crate::support::{Error, Flag, Result, message};

impl Map<'_> {
    /// Refuses colours and untagged voids where numbers are needed. Those of a file became nodata as it was read.
    pub(crate) fn check_as_numbers(&self) -> Result<()> {
        self.check_no_colours()?;
        let unchecked = self.values.as_ref().filter(|_| !self.nodata.is_some_and(f64::is_nan));
        let Some(void) = unchecked.and_then(voids_in).map(|voids| Number(*voids.start())) else { return Ok(()) };
        Err(Error::new(message![
            format!(
                "{void} is far below every other value; if it marks missing data, make it NaN, or for the map itself add "
            ),
            Flag::Nodata.with(void),
            "; a NaN as ",
            Flag::Nodata,
            " keeps it as a value"
        ]))
    }

    /// Refuses colours where numbers are needed. In a terrain tile they encode heights, in a way that it does not state.
    fn check_no_colours(&self) -> Result<()> {
        let cure = "if they encode numbers, as in a terrain tile, decode them into a GeoTIFF or .npy";
        Err(Error::new(match self.colours {
            Colours::Channels => message![format!("the image is in colour; {cure}; or else save it in grey")],
            Colours::Red => message![
                format!("its bands are the colours red, green and blue; {cure}; or else pick one with "),
                Flag::Band
            ],
            Colours::None | Colours::Palette => return Ok(()),
        }))
    }

    /// Refuses values as costs, where nothing has said that they are.
    pub(in crate::map) fn check_as_costs(&self, walls: &Mask, solid: &Mask) -> Result<()> {
        self.check_no_colours()?;
        let confirm = message![", or if they are costs, add ", Flag::Costs.with("values")];
        if self.colours == Colours::Palette {
            let fault = "the map has a palette, so its values are likely classes; give each its cost, as in ";
            return Err(Error::new(message![fault, Flag::Costs.with("11=10,41=5,*=1"), confirm]));
        }
        let is_placed = self.has_transform() && self.format.is_some();
        let Some(values) = self.values.as_ref().filter(|_| is_placed && self.nodata.is_none()) else { return Ok(()) };
        let sides = (0..self.rows).flat_map(|row| [0, self.cols - 1].map(|col| Cell::new(row, col)));
        let mut border = sides.chain((0..self.cols).flat_map(|col| [0, self.rows - 1].map(|row| Cell::new(row, col))));
        if border.clone().all(|cell| values.get(cell) == Some(0.0))
            && border.any(|cell| !walls.contains(cell) && !solid.contains(cell))
        {
            let fault =
                "the whole border is 0, which would be a free way round the map; if those cells have no data, add ";
            return Err(Error::new(message![fault, Flag::Nodata.with(0), confirm]));
        }
        Ok(())
    }
}
