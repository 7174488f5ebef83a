//! One file of a map, and several on one grid read as one.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use gridcleave::Cell;

use super::{beside, lattice};
use crate::formats::{Colours, File, Format, Frame, Metadata, Mosaic, Opened, Request, Window, overlap};
use crate::geo::Georef;
use crate::map::Map;
use crate::support::{Error, Flag, Message, Result, Warnings, message};

#[derive(Clone)]
pub(super) struct Tile<'a> {
    pub(super) opened: Opened<'a>,
    /// What messages call it, unless that is left to the caller.
    name: Option<PathBuf>,
    notes: Metadata,
    warnings: Warnings,
    /// The row and column of the whole at which it starts.
    corner: (usize, usize),
}

fn within(name: &Option<PathBuf>, error: Error) -> Error {
    name.iter().fold(error, |error, name| error.within(name.as_path()))
}

impl<'a> Tile<'a> {
    pub(super) fn open(file: File<'a>, is_alone: bool, is_crs_given: bool, request: Request<'_>) -> Result<Self> {
        let (name, mut warnings) =
            ((!is_alone || file.is_in_archive()).then(|| file.name().to_owned()), Warnings::default());
        let mut opened = Opened::of(file, request).map_err(|error| within(&name, error))?;
        let notes = beside::complete(&mut opened, is_crs_given, request, &mut warnings)
            .map_err(|error| within(&name, error))?;
        Ok(Self { opened, name, notes, warnings, corner: (0, 0) })
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        self.opened.bytes()
    }

    pub(super) fn read(self, window: &Window, request: Request<'_>) -> Result<Map<'static>> {
        let Self { opened, name, notes, warnings, .. } = self;
        let read = || {
            let hide = |mask: File<'_>| {
                opened.hidden_by(mask.clone(), window, request).map_err(|error| error.within(mask.name()))
            };
            let hidden = opened.file.appended("msk").map(hide).transpose()?;
            let parsed = opened.read(window, &notes, request)?;
            if let Some(hidden) = hidden { parsed.hiding(&hidden) } else { Ok(parsed) }
        };
        let mut map = Map::from_parsed(read().map_err(|error| within(&name, error))?);
        map.warnings.append(warnings);
        Ok(map.with_nodata(request.nodata))
    }

    fn georef(&self) -> Result<&Georef> {
        let cure = "several files make one map only if each says where it lies; use GeoTIFF or .asc, or world files";
        self.opened.frame.georef.as_ref().ok_or_else(|| within(&self.name, Error::new(cure)))
    }

    fn described(&self, georef: &Georef) -> Message {
        message!["\n  ", self.opened.file.name(), ": ", georef.description()]
    }

    /// The part of the tile that a window of the whole meets, and the cells of that window at which its spans start.
    fn part(&self, window: &Window) -> Option<(Window, Vec<Cell>)> {
        let (top, left) = self.corner;
        let from = |range: Range<usize>, start: usize| range.start - start..range.end - start;
        let rows = Some(overlap(&(top..top + self.opened.frame.rows), &window.rows)).filter(|rows| !rows.is_empty())?;
        let met = window.spans().filter_map(|(span, shift)| {
            let cols = Some(overlap(&(left..left + self.opened.frame.cols), &span)).filter(|cols| !cols.is_empty())?;
            Some((Cell::new(rows.start - window.rows.start, shift + cols.start - span.start), from(cols, left)))
        });
        let (corners, spans): (Vec<Cell>, Vec<Range<usize>>) = met.unzip();
        let (cols, past_seam) = (spans.first()?.clone(), spans.get(1).cloned().unwrap_or_default());
        Some((Window { rows: from(rows, top), cols, past_seam }, corners))
    }
}

/// Gives each tile its corner, and returns the frame that holds them all.
pub(super) fn arrange(tiles: &mut [Tile<'_>], is_crs_given: bool) -> Result<Frame> {
    match tiles {
        [] => return Err(Error::new("a map needs at least one file")),
        [tile] => return Ok(tile.opened.frame.clone()),
        _ => {}
    }
    let base = tiles.iter().find(|tile| tile.georef().is_ok_and(|georef| georef.crs().is_some())).unwrap_or(&tiles[0]);
    let (place, mut taken) = (base.georef()?.clone(), HashSet::new());
    let offset = |tile: &Tile<'_>| {
        let own = tile.georef()?;
        let bare = is_crs_given.then(|| Georef::of_file(own.rows(), own.cols(), own.transform())).transpose()?;
        let offset = lattice::offset(&place, bare.as_ref().unwrap_or(own));
        // Rasters of the same ground in one archive are layers, and the last would hide the rest.
        let fault = match (offset, tile.opened.file.is_in_archive()) {
            (Some(offset), false) => return Ok(offset),
            (Some(offset), true) if taken.insert((offset, own.rows(), own.cols())) => return Ok(offset),
            (_, true) => "the rasters in the archive are no tiles of one grid; pick one by adding #NAME to its name",
            (None, false) => {
                "these tiles are not on one grid: their cells differ in size, alignment or CRS; \
                 join them with: gdalwarp IN… OUT.tif"
            }
        };
        Err(Error::new(message![fault, base.described(&place), tile.described(own)]))
    };
    let offsets = tiles.iter().map(offset).collect::<Result<Vec<_>>>()?;
    let (top, left) = offsets.iter().fold((0, 0), |(top, left), &(row, col)| (row.min(top), col.min(left)));
    let (mut rows, mut cols) = (0, 0);
    for (tile, (row, col)) in tiles.iter_mut().zip(offsets) {
        tile.corner = ((row - top) as usize, (col - left) as usize);
        (rows, cols) =
            (rows.max(tile.corner.0 + tile.opened.frame.rows), cols.max(tile.corner.1 + tile.opened.frame.cols));
    }
    Ok(Frame { georef: Some(lattice::moved(&place, (top, left), rows, cols)?), ..Frame::plain(rows, cols) })
}

pub(super) fn assemble(tiles: Vec<Tile<'_>>, window: &Window, request: Request<'_>) -> Result<Map<'static>> {
    let (count, request) = (tiles.len(), request.holding(tiles.iter().map(Tile::bytes).sum()));
    let mut mosaic = Mosaic::new(window.height(), window.width(), request.budget)?;
    let (mut first, mut warnings, mut told) = (None::<Map<'_>>, Warnings::default(), Vec::new());
    for (index, tile) in tiles.into_iter().enumerate() {
        let Some((part, corners)) = tile.part(window) else { continue };
        request.budget.control.report(index as f64 / count as f64)?;
        let name = tile.opened.file.name().to_owned();
        let mut read = tile.read(&part, request.holding(mosaic.bytes()))?;
        let Some(values) = read.values.take().filter(|_| read.format.is_some_and(Format::is_raster)) else {
            let fault = "a tile must be a raster of values, not a picture; convert it with: gdal_translate IN OUT.tif";
            return Err(Error::new(fault).within(&*name));
        };
        for ((span, shift), corner) in part.spans().zip(corners) {
            mosaic.paste(&values, &Window::new(0..part.height(), shift..shift + span.len()), corner, request.budget)?;
        }
        // What holds for many tiles is said of the first.
        if !told.contains(&read.warnings) {
            warnings.append(read.warnings.clone().within(&*name));
            told.push(read.warnings.clone());
        }
        match &mut first {
            Some(first) if first.unit.zip(read.unit).is_some_and(|(one, other)| one != other) => {
                return Err(
                    Error::new("its values are in another unit than those of the tiles before it").within(&*name)
                );
            }
            Some(first) if read.colours != Colours::None => first.colours = read.colours,
            Some(_) => {}
            None => first = Some(read),
        }
    }
    let first = first.ok_or_else(|| Error::new(message![Flag::Window, " lies in a gap between the tiles"]))?;
    Ok(Map { rows: window.height(), cols: window.width(), values: Some(mosaic.finish()?), warnings, ..first })
}
