//! Which of a map's cells touch.

use gridcleave::{Connectivity, Lattice, Wrap};

use super::{Map, Rules};
#[cfg(feature = "files")]
use crate::geo::{Georef, Seam};
use crate::support::Result;
#[cfg(feature = "files")]
use crate::support::{Error, Flag, message};

impl Map<'_> {
    /// Its lattice under a neighbour rule, with the edges joined as given, or else as the map has them.
    pub(crate) fn lattice(&self, connectivity: Connectivity, wrap: Option<Wrap>) -> Result<Lattice> {
        Ok(Lattice::new(self.rows, self.cols, connectivity, wrap.unwrap_or_else(|| self.own_wrap()))?)
    }

    /// The sides of a raster that goes round the globe are joined.
    fn own_wrap(&self) -> Wrap {
        #[cfg(feature = "files")]
        if let Some(Seam::Adjacent | Seam::Shared) = self.georef().map(Georef::seam) {
            return Wrap::X;
        }
        Wrap::None
    }

    /// Fails if the map goes round the globe, its sides cannot be joined, and nobody has said what to do about that.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map is georeferenced"))]
    pub(crate) fn check_seam(&self, wrap: Option<Wrap>) -> Result<()> {
        #[cfg(feature = "files")]
        if wrap.is_none() && self.georef().map(Georef::seam) == Some(Seam::Ragged) {
            let fault = "the map goes round the globe, but its sides do not meet cell to cell, so nothing could cross \
                         its seam; reproject it with gdalwarp -t_srs EPSG:4326, read a part with ";
            let cure = message![Flag::Window, ", or take the seam for a wall with ", Flag::Wrap.with("none")];
            return Err(Error::new(message![fault, cure]));
        }
        Ok(())
    }
}

impl Rules {
    /// Adds the neighbour rule, and the joined edges if there are any.
    pub(crate) fn lattice(self, connectivity: Connectivity, wrap: Wrap) -> Self {
        self.text("connectivity", connectivity).optional("wrap", Some(wrap).filter(|&wrap| wrap != Wrap::None))
    }
}
