//! A number for every cell, as users give it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use gridcleave::{Control, Raster};

use super::Map;
use crate::support::json::Number;
use crate::support::{Error, Result, Warnings};

/// A number for every cell of a map, such as heights or rewards: one number for all, a raster of the map's shape, or a
/// file that holds one. As text, it is a number or else a file's name.
///
/// ```
/// use gridcleave_io::Surface;
///
/// assert_eq!("0.5".parse::<Surface>()?.to_string(), Surface::from(0.5).to_string());
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surface(Given);

#[derive(Clone, Debug)]
enum Given {
    Number(f64),
    Raster(Raster<'static>),
    #[cfg(feature = "files")]
    File(std::path::PathBuf),
}

impl Surface {
    /// The file that it would read, if any.
    #[cfg(feature = "files")]
    pub fn file(&self) -> Option<&std::path::Path> {
        if let Given::File(path) = &self.0 { Some(path) } else { None }
    }

    /// The number, if it is one for all cells.
    pub(crate) fn number(&self) -> Option<f64> {
        if let Given::Number(number) = self.0 { Some(number) } else { None }
    }

    /// The numbers, with any file read and held against the map's grid.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "there are no files"))]
    pub(crate) fn load<'a>(
        &'a self,
        map: &Map<'_>,
        control: &Control,
        warnings: &mut Warnings,
    ) -> Result<Cow<'a, Raster<'a>>> {
        Ok(match &self.0 {
            Given::Number(number) => Cow::Owned(Raster::new(map.rows, map.cols, vec![*number; map.rows * map.cols])?),
            Given::Raster(raster) => Cow::Borrowed(raster),
            #[cfg(feature = "files")]
            Given::File(path) => {
                let other = map.read_aligned(path, control)?;
                other.check_no_colours().map_err(|error| error.within(path.as_path()))?;
                warnings.append(other.warnings.within(path.as_path()));
                let symbols =
                    || Error::new("it must be a raster of numbers, not a map of symbols").within(path.as_path());
                Cow::Owned(other.values.ok_or_else(symbols)?)
            }
        })
    }
}

impl From<f64> for Surface {
    fn from(number: f64) -> Self {
        Self(Given::Number(number))
    }
}

impl From<Raster<'static>> for Surface {
    fn from(raster: Raster<'static>) -> Self {
        Self(Given::Raster(raster))
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse::<f64>() {
            Ok(number) => Ok(number.into()),
            #[cfg(feature = "files")]
            Err(_) => Ok(Self(Given::File(text.into()))),
            #[cfg(not(feature = "files"))]
            Err(_) => Err(Error::new(format!("{} is not a number", crate::support::text::quoted(text)))),
        }
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Given::Number(number) => Number(*number).fmt(out),
            Given::Raster(_) => out.write_str("array"),
            #[cfg(feature = "files")]
            Given::File(path) => path.display().fmt(out),
        }
    }
}
