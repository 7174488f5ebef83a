//! Several rasters on one grid, read as one map.

use std::ops::Range;
use std::path::Path;

use gridcleave::Cell;

use super::input::Input;
use super::{ReadOptions, lattice};
use crate::formats::{Colours, Format, Frame, Mosaic, Request, Window, overlap};
use crate::geo::Georef;
use crate::map::Map;
use crate::map::model::Origin;
use crate::support::{Error, Flag, Message, Result, Warnings, message};

impl Map<'static> {
    /// Reads georeferenced rasters that lie on one grid as one map. Gaps are nodata, and where tiles overlap, the last
    /// with data wins. With a [window](ReadOptions::window), only the tiles that it meets are read. One path is read
    /// as by [`Map::read`], in any format.
    pub fn read_tiles(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: &ReadOptions) -> Result<Self> {
        let paths = Vec::from_iter(paths);
        match &paths[..] {
            [] => return Err(Error::new("a map needs at least one file")),
            [path] => return Self::read(path, options),
            _ => {}
        }
        let (mut tiles, mut request) = (Vec::new(), options.request()?);
        for path in &paths {
            let tile = Tile::open(path.as_ref(), options.crs.as_deref(), request)?;
            request = request.holding(tile.input.bytes());
            tiles.push(tile);
        }
        let mut warnings = Warnings::default();
        let origin = Origin::chosen(arrange(&mut tiles)?, tiles[0].input.given_crs.clone(), options, &mut warnings)?;
        let mut map = assemble(tiles, &origin.window, request)?;
        map.warnings.append(warnings);
        Ok(map.with_origin(origin))
    }
}

struct Tile<'a> {
    path: &'a Path,
    input: Input<'static>,
    georef: Georef,
    /// The row and column of the whole at which it starts.
    corner: (usize, usize),
}

impl<'a> Tile<'a> {
    fn open(path: &'a Path, crs: Option<&str>, request: Request<'_>) -> Result<Self> {
        let input = Input::of_path(path, crs, request).map_err(|error| error.within(path))?;
        let cure =
            "several files make one map only if each says where it lies; use GeoTIFF or .asc, or world files with ";
        let unplaced = || Error::new(message![cure, Flag::Crs]).within(path);
        Ok(Self { path, georef: input.frame().georef.clone().ok_or_else(unplaced)?, input, corner: (0, 0) })
    }

    fn described(&self) -> Message {
        let (georef, crs) = (&self.georef, self.georef.crs().unwrap_or_else(|| "no known CRS".into()));
        let crs = crate::support::text::excerpt(&crs);
        message![
            "\n  ",
            self.path,
            format!(": {}×{}, transform {:?}, {crs}", georef.rows(), georef.cols(), georef.transform())
        ]
    }

    /// The part of the tile that a window of the whole meets, and the cells of that window at which its spans start.
    fn part(&self, window: &Window) -> Option<(Window, Vec<Cell>)> {
        let (top, left) = self.corner;
        let from = |range: Range<usize>, start: usize| range.start - start..range.end - start;
        let rows = Some(overlap(&(top..top + self.georef.rows()), &window.rows)).filter(|rows| !rows.is_empty())?;
        let met = window.spans().filter_map(|(span, shift)| {
            let cols = Some(overlap(&(left..left + self.georef.cols()), &span)).filter(|cols| !cols.is_empty())?;
            Some((Cell::new(rows.start - window.rows.start, shift + cols.start - span.start), from(cols, left)))
        });
        let (corners, spans): (Vec<Cell>, Vec<Range<usize>>) = met.unzip();
        let (cols, past_seam) = (spans.first()?.clone(), spans.get(1).cloned().unwrap_or_default());
        Some((Window { rows: from(rows, top), cols, past_seam }, corners))
    }
}

/// Gives each tile its corner, and returns the frame that holds them all.
fn arrange(tiles: &mut [Tile<'_>]) -> Result<Frame> {
    let base = tiles.iter().find(|tile| tile.georef.crs().is_some()).unwrap_or(&tiles[0]);
    let offset = |tile: &Tile<'_>| {
        let fault = "these tiles are not on one grid: their cells differ in size, alignment or CRS; \
                     join them with: gdalwarp IN… OUT.tif";
        lattice::offset(&base.georef, &tile.georef)
            .ok_or_else(|| Error::new(message![fault, base.described(), tile.described()]))
    };
    let offsets = tiles.iter().map(offset).collect::<Result<Vec<_>>>()?;
    let (top, left) = offsets.iter().fold((0, 0), |(top, left), &(row, col)| (row.min(top), col.min(left)));
    let (base, mut rows, mut cols) = (base.georef.clone(), 0, 0);
    for (tile, (row, col)) in tiles.iter_mut().zip(offsets) {
        tile.corner = ((row - top) as usize, (col - left) as usize);
        (rows, cols) = (rows.max(tile.corner.0 + tile.georef.rows()), cols.max(tile.corner.1 + tile.georef.cols()));
    }
    Ok(Frame { georef: Some(lattice::moved(&base, (top, left), rows, cols)?), ..Frame::plain(rows, cols) })
}

fn assemble(tiles: Vec<Tile<'_>>, window: &Window, request: Request<'_>) -> Result<Map<'static>> {
    let mut mosaic = Mosaic::new(window.height(), window.width(), request.budget)?;
    let (mut format, mut colours, mut warnings, mut told) = (None, Colours::None, Warnings::default(), Vec::new());
    let count = tiles.len();
    for (index, tile) in tiles.into_iter().enumerate() {
        let Some((part, corners)) = tile.part(window) else { continue };
        request.budget.control.report(index as f64 / count as f64)?;
        let read = tile.input.read(&part, request.holding(mosaic.bytes())).map_err(|error| error.within(tile.path))?;
        let Some(values) = read.values.as_ref().filter(|_| read.format.is_some_and(Format::is_raster)) else {
            return Err(Error::new(
                "a tile must be a raster of values, not a picture; convert it with: gdal_translate IN OUT.tif",
            )
            .within(tile.path));
        };
        for ((span, shift), corner) in part.spans().zip(corners) {
            mosaic.paste(values, &Window::new(0..part.height(), shift..shift + span.len()), corner, request.budget)?;
        }
        (format, colours) = (format.or(read.format), if read.has_palette() { read.colours } else { colours });
        // What holds for many tiles is said of the first.
        if !told.contains(&read.warnings) {
            warnings.append(read.warnings.clone().within(tile.path));
            told.push(read.warnings);
        }
    }
    if format.is_none() {
        return Err(Error::new(message![Flag::Window, " lies in a gap between the tiles"]));
    }
    Ok(Map { format, colours, warnings, nodata: request.nodata, ..Map::from(mosaic.finish()?) })
}
