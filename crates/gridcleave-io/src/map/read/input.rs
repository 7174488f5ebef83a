//! A file, or several tiles, on the way to being a map: opened, placed, and then read through a window.

use super::ReadOptions;
use super::tiles::{self, Tile};
use crate::formats::{File, Frame, Request, Window};
use crate::geo::Georef;
use crate::map::Map;
use crate::map::model::{GivenCrs, Origin};
use crate::support::{Error, Flag, Result, Warnings, message};

/// Errors and warnings name a tile or a file in an archive, but not a file that is alone; the caller does.
#[derive(Clone)]
pub(super) struct Input<'a> {
    tiles: Vec<Tile<'a>>,
    frame: Frame,
    given_crs: Option<GivenCrs>,
}

impl<'a> Input<'a> {
    /// Where a CRS `is_given`, those of the files do not count.
    pub(super) fn of_files(files: Vec<File<'a>>, is_given: bool, mut request: Request<'_>) -> Result<Self> {
        let (is_alone, mut tiles) = (files.len() == 1, Vec::new());
        for file in files {
            let tile = Tile::open(file, is_alone, is_given, request)?;
            request = request.holding(tile.bytes());
            tiles.push(tile);
        }
        Ok(Self { frame: tiles::arrange(&mut tiles, is_given)?, tiles, given_crs: None })
    }

    pub(super) fn with_crs(mut self, crs: Option<&str>) -> Result<Self> {
        let Some(crs) = crs else { return Ok(self) };
        let Some(georef) = self.frame.georef.take() else {
            let cure =
                " needs a map that says where its cells lie; put a world file beside it, with the extension .wld";
            return Err(Error::new(message![Flag::Crs, cure]));
        };
        self.given_crs = Some(GivenCrs { text: crs.into(), replaced: georef.crs() });
        self.frame.georef = Some(georef.with_crs(crs).map_err(|error| error.within(Flag::Crs))?);
        Ok(self)
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The file, unless there are several.
    pub(super) fn tile(&self) -> Option<&Tile<'a>> {
        self.tiles.first().filter(|_| self.tiles.len() == 1)
    }

    /// Reads the files as the options say.
    pub(super) fn map_of(files: Vec<File<'a>>, options: &ReadOptions) -> Result<Map<'static>> {
        let input =
            Self::of_files(files, options.crs.is_some(), options.request()?)?.with_crs(options.crs.as_deref())?;
        let mut warnings = Warnings::default();
        let origin = Origin::chosen(input.frame.clone(), input.given_crs.clone(), options, &mut warnings)?;
        let mut map = input.read(&origin.window, options.request()?)?;
        map.warnings.append(warnings);
        Ok(map.with_origin(origin))
    }

    /// The cells of a window, under the user's nodata value, and not yet placed.
    pub(super) fn read(self, window: &Window, request: Request<'_>) -> Result<Map<'static>> {
        match <[Tile<'_>; 1]>::try_from(self.tiles) {
            Ok([tile]) => tile.read(window, request),
            Err(tiles) => tiles::assemble(tiles, window, request),
        }
    }
}

impl Origin {
    /// The window that the options ask for in this frame.
    fn chosen(
        frame: Frame,
        given_crs: Option<GivenCrs>,
        options: &ReadOptions,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let (rows, cols, georef) = (frame.rows, frame.cols, frame.georef.as_ref());
        let is_windowed = !options.window.is_unset();
        let window = if is_windowed {
            let bounds = options.window.window(rows, cols, georef, &options.control, warnings)?;
            Window::wrapping(bounds.rows, bounds.cols, cols, georef.and_then(Georef::columns_round).unwrap_or(cols))
        } else {
            Window::whole(rows, cols)
        };
        Ok(Self { frame, window, is_windowed, given_crs })
    }
}
