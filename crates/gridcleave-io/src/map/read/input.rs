//! One file on its way to being a map: opened, placed, and then read through a window.

use std::path::Path;

use super::ReadOptions;
use super::beside::Beside;
use crate::formats::{Frame, Metadata, Opened, Request, Window};
use crate::geo::Georef;
use crate::map::Map;
use crate::map::model::{GivenCrs, Origin};
use crate::support::{Error, Flag, Result, Warnings, message};

/// Errors and warnings do not name the file; the caller does.
pub(super) struct Input<'a> {
    opened: Opened<'a>,
    notes: Metadata,
    pub(super) given_crs: Option<GivenCrs>,
    warnings: Warnings,
}

impl<'a> Input<'a> {
    pub(super) fn of_bytes(bytes: &'a [u8], options: &ReadOptions) -> Result<Self> {
        let opened = Opened::of_bytes(bytes.into(), options.request()?)?;
        Self { opened, notes: Metadata::default(), given_crs: None, warnings: Warnings::default() }
            .with_crs(options.crs.as_deref())
    }

    pub(super) fn of_path(path: &Path, crs: Option<&str>, request: Request<'_>) -> Result<Self> {
        Self::with_files_beside(path, crs.is_some(), request)?.with_crs(crs)
    }

    /// Where a CRS `is_given`, a world file places any format, and a `.prj` is not needed.
    pub(super) fn with_files_beside(path: &Path, is_given: bool, request: Request<'_>) -> Result<Self> {
        let mut opened = Opened::of_path(path, request)?;
        let mut beside = Beside::of(path, request.budget.control);
        let notes = beside.complete(&mut opened.frame, opened.format, request.band, is_given)?;
        Ok(Self { opened, notes, given_crs: None, warnings: beside.warnings })
    }

    pub(super) fn with_crs(mut self, crs: Option<&str>) -> Result<Self> {
        let Some(crs) = crs else { return Ok(self) };
        let Some(georef) = self.opened.frame.georef.take() else {
            let cure =
                " needs a map that says where its cells lie; put a world file beside it, with the extension .wld";
            return Err(Error::new(message![Flag::Crs, cure]));
        };
        self.given_crs = Some(GivenCrs { text: crs.into(), replaced: georef.crs() });
        self.opened.frame.georef = Some(georef.with_crs(crs).map_err(|error| error.within(Flag::Crs))?);
        Ok(self)
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.opened.frame
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        self.opened.bytes()
    }

    pub(super) fn into_map(self, options: &ReadOptions) -> Result<Map<'static>> {
        let mut warnings = Warnings::default();
        let origin = Origin::chosen(self.frame().clone(), self.given_crs.clone(), options, &mut warnings)?;
        let mut map = self.read(&origin.window, options.request()?)?;
        map.warnings.append(warnings);
        Ok(map.with_origin(origin))
    }

    /// The cells of a window, under the user's nodata value, and not yet placed.
    pub(super) fn read(self, window: &Window, request: Request<'_>) -> Result<Map<'static>> {
        let mut map = Map::from_parsed(self.opened.read(window, &self.notes, request)?);
        map.warnings.append(self.warnings);
        Ok(map.with_nodata(request.nodata))
    }
}

impl Origin {
    /// The window that the options ask for in this frame.
    pub(super) fn chosen(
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
