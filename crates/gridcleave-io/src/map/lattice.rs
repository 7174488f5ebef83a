//! Which of a map's cells touch.

use gridcleave::{Connectivity, Lattice, Wrap};

use super::{Map, Rules};
use crate::support::Result;

impl Map<'_> {
    /// Its lattice under a neighbour rule, with the edges joined as given, or else as the map has them.
    pub(crate) fn lattice(&self, connectivity: Connectivity, wrap: Option<Wrap>) -> Result<Lattice> {
        Ok(Lattice::new(self.rows, self.cols, connectivity, wrap.unwrap_or_default())?)
    }
}

impl Rules {
    /// Adds the neighbour rule, and the joined edges if there are any.
    pub(crate) fn lattice(self, connectivity: Connectivity, wrap: Wrap) -> Self {
        self.text("connectivity", connectivity).optional("wrap", Some(wrap).filter(|&wrap| wrap != Wrap::None))
    }
}
