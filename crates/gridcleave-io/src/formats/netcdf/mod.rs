//! netCDF 3 and 4, under the CF conventions: one variable on a regular grid, north up, at one time.

mod grid_mapping;

use std::sync::Arc;

use gridcleave::{Cell, Mask, Raster};
use netcdf_reader::{
    FileStorage, NcFile, NcMetadataMode, NcOpenOptions, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable,
};

use super::guard::{DEFLATE_RATIO, cell_count, check_band, cut_off, sides, zeros};
use super::metadata::metres_in;
use super::number::{Family, Number, with_type};
use super::raster::{Frame, Loaded};
use super::{Budget, File, Metadata, Request, Window};
use crate::geo::{Crs, Georef};
use crate::support::system::contain_panic;
use crate::support::text::{listed, quoted};
use crate::support::{Error, Flag, Result, Warnings, message};

/// About how many cells are read at a time.
const STRIPE: usize = 1 << 17;
/// How far a coordinate may be from its place on a regular grid, in cells.
const REGULAR: f64 = 0.05;
/// What the library holds for each byte of a chunk: the chunk as stored, inflated, unshuffled and cached.
const CHUNK_COPIES: u64 = 4;

/// The band of a variable that is the map.
#[derive(Clone)]
pub(super) struct Layout {
    variable: String,
    family: Family,
    bits: usize,
    /// Its dimensions that count rows and columns.
    axes: [usize; 2],
    /// Where the band is in each of the others.
    indices: Vec<u64>,
    /// Whether the file's first row is the southernmost.
    is_flipped: bool,
    pub(super) frame: Frame,
    pub(super) notes: Metadata,
    warnings: Warnings,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "the netCDF file cannot be read: {cause}; if it is sound, convert it with: gdal_translate IN OUT.tif"
    ))
}

/// Opens a file that is unpacked, with as much room for chunks as the limit on memory leaves.
fn with_open<T>(file: &File<'_>, budget: Budget<'_>, work: impl FnOnce(&NcFile) -> Result<T>) -> Result<T> {
    let budget = budget.holding(file.held());
    budget.check(0)?;
    let room = (16..=30)
        .map(|shift| 1 << shift)
        .rfind(|&bytes| budget.check(CHUNK_COPIES * bytes as u64).is_ok())
        .unwrap_or(1 << 16);
    let (chunk_cache_bytes, metadata_mode) = (room.min(256 << 20), NcMetadataMode::Lossy);
    let options = NcOpenOptions { chunk_cache_bytes, max_chunk_bytes: room, metadata_mode, ..NcOpenOptions::default() };
    let run = || {
        let opened = match file.on_disk() {
            Some(path) => {
                NcFile::from_storage_with_options(Arc::new(FileStorage::open(path).map_err(damaged)?), options)
            }
            None => NcFile::from_owner(file.bytes(budget)?.to_vec(), options),
        };
        work(&opened.map_err(damaged)?)
    };
    let outcome = contain_panic(run).ok_or_else(|| damaged("it is damaged"))?;
    outcome.map_err(|error| match budget.check(2 * CHUNK_COPIES * room as u64) {
        Err(limit) if error.to_string().contains("max_chunk_bytes") => limit,
        _ => error,
    })
}

fn text(variable: &NcVariable, attribute: &str) -> Option<String> {
    variable.attribute(attribute)?.value.as_string()
}

/// A number of single precision is taken as it is printed: 0.01, and not 0.0099999998.
fn as_printed(number: f64) -> f64 {
    if f64::from(number as f32) == number { (number as f32).to_string().parse().unwrap_or(number) } else { number }
}

fn sample_type(variable: &NcVariable) -> Option<(Family, usize)> {
    let is_unsigned = match variable.dtype {
        NcType::Float | NcType::Double => return Some((Family::Float, 8 * variable.dtype.size().ok()?)),
        NcType::UByte | NcType::UShort | NcType::UInt | NcType::UInt64 => true,
        NcType::Byte | NcType::Short | NcType::Int | NcType::Int64 => false,
        _ => return None,
    };
    // This attribute overrides the type, either way.
    let stated = text(variable, "_Unsigned").and_then(|is| is.to_ascii_lowercase().parse().ok());
    let family = if stated.unwrap_or(is_unsigned) { Family::Unsigned } else { Family::Signed };
    Some((family, 8 * variable.dtype.size().ok()?))
}

/// The variable of this name, or else the only grid.
fn variable<'a>(netcdf: &'a NcFile, wanted: Option<&str>) -> Result<&'a NcVariable> {
    let all = netcdf.variables().map_err(damaged)?;
    let helpers = Vec::from_iter(
        all.iter().flat_map(|variable| ["bounds", "coordinates"].map(|role| text(variable, role))).flatten(),
    );
    let is_helper =
        |name: &str| name.ends_with("_bnds") || helpers.iter().flat_map(|names| names.split(' ')).any(|it| it == name);
    let is_grid = |variable: &&NcVariable| variable.ndim() >= 2 && sample_type(variable).is_some();
    let grids = Vec::from_iter(all.iter().filter(is_grid).filter(|variable| !is_helper(&variable.name)));
    let names = listed(grids.iter().map(|variable| &variable.name));
    match (wanted.map(|wanted| (wanted, netcdf.variable(wanted).ok().filter(is_grid))), &grids[..]) {
        (Some((_, Some(variable))), _) | (None, &[variable]) => Ok(variable),
        (_, []) => Err(Error::new(
            "this netCDF or HDF5 file has no variable of two dimensions; for one in a group, add #GROUP/NAME to its name",
        )),
        (Some((wanted, None)), _) => {
            Err(Error::new(format!("it has no variable {} on a grid, only {names}", quoted(wanted))))
        }
        (None, _) => {
            Err(Error::new(format!("it has the variables {names}; pick one by adding #NAME to the file's name")))
        }
    }
}

/// The coordinates along a dimension.
struct Axis<'a> {
    path: String,
    variable: Option<&'a NcVariable>,
    /// In lower case: its name, standard name, axis and units.
    marks: Vec<String>,
}

impl<'a> Axis<'a> {
    fn of(netcdf: &'a NcFile, group: &str, name: &str) -> Self {
        let path =
            Some(format!("{group}{name}")).filter(|path| netcdf.variable(path).is_ok()).unwrap_or(name.to_owned());
        let variable = netcdf.variable(&path).ok().filter(|variable| variable.ndim() == 1);
        let marks = ["standard_name", "axis", "units"].into_iter().filter_map(|attribute| text(variable?, attribute));
        Self { path, variable, marks: marks.chain([name.to_owned()]).map(|mark| mark.to_lowercase()).collect() }
    }

    fn has(&self, marks: &[&str]) -> bool {
        self.marks.iter().any(|mark| marks.contains(&mark.as_str()))
    }

    /// The metres in its unit, or 1 if it states none.
    fn metres(&self) -> f64 {
        self.marks.iter().find_map(|mark| metres_in(mark)).unwrap_or(1.0)
    }

    /// The first coordinate and the step, which is 0 if there is only one. `unit` is the CRS's, in metres.
    fn spacing(&self, netcdf: &NcFile, unit: f64, budget: Budget<'_>) -> Result<Option<(f64, f64)>> {
        let Some(variable) = self.variable else { return Ok(None) };
        budget.check(variable.shape()[0].saturating_mul(24))?;
        let all = netcdf.read_variable_unpacked(&self.path).map_err(damaged)?;
        let (Some(&first), Some(&last)) = (all.first(), all.last()) else { return Ok(None) };
        let is_single = variable.dtype == NcType::Float;
        let [first, last] = [first, last].map(|end| if is_single { as_printed(end) } else { end });
        let step = (last - first) / (all.len().max(2) - 1) as f64;
        let slack =
            REGULAR * step.abs() + if is_single { first.abs().max(last.abs()) * f64::from(f32::EPSILON) } else { 0.0 };
        if !all.iter().zip(0..).all(|(own, place)| (own - first - f64::from(place) * step).abs() <= slack) {
            let cure = "put it on a regular grid first, such as with xarray's interp or cdo remapbil";
            return Err(Error::new(format!("its coordinate {} is not evenly spaced; {cure}", quoted(&variable.name))));
        }
        let scale = if self.metres() == 1000.0 { 1000.0 / unit } else { 1.0 };
        Ok(Some((scale * first, scale * step)))
    }
}

const LONGITUDE: [&str; 5] = ["lon", "longitude", "degrees_east", "degree_east", "degrees_e"];
const LATITUDE: [&str; 5] = ["lat", "latitude", "degrees_north", "degree_north", "degrees_n"];

impl Layout {
    pub(super) fn of(file: &File<'_>, request: Request<'_>) -> Result<Self> {
        with_open(file, request.budget, |netcdf| {
            let variable = variable(netcdf, file.part())?;
            let path = file.part().unwrap_or(&variable.name);
            let (group, shape) = (&path[..path.rfind('/').map_or(0, |slash| slash + 1)], variable.shape());
            let dimensions =
                Vec::from_iter(variable.dimensions.iter().map(|dimension| Axis::of(netcdf, group, &dimension.name)));
            let find =
                |marks: [&[&str]; 2]| dimensions.iter().rposition(|axis| marks.iter().any(|marks| axis.has(marks)));
            let named = find([&LATITUDE, &["y", "projection_y_coordinate", "northing"]])
                .zip(find([&LONGITUDE, &["x", "projection_x_coordinate", "easting"]]));
            let axes = named.filter(|(y, x)| y != x).map_or([shape.len() - 2, shape.len() - 1], <[usize; 2]>::from);
            let (rows, cols) = sides(shape[axes[0]], shape[axes[1]])?;
            if [rows, cols].iter().any(|&side| side as u64 > DEFLATE_RATIO * file.len()) {
                return Err(cut_off(rows as u64, cols as u64, file.len()));
            }
            let (mut indices, mut bands, mut warnings) = (vec![0; shape.len()], 1u64, Warnings::default());
            for other in (0..shape.len()).rev().filter(|other| !axes.contains(other)) {
                indices[other] = (request.band as u64 - 1) / bands.max(1) % shape[other].max(1);
                bands = bands.saturating_mul(shape[other]);
            }
            check_band(request.band, bands)?;
            if bands > 1 && !request.is_band_given {
                warnings.push(message![
                    format!("the first of its {bands} times or levels is read; pick another with "),
                    Flag::Band
                ]);
            }
            let number = |attribute| variable.attribute(attribute)?.value.as_f64().map(as_printed);
            let [y, x] = axes.map(|axis| &dimensions[axis]);
            let notes = Metadata {
                scale: number("scale_factor"),
                offset: number("add_offset"),
                unit: text(variable, "units").as_deref().and_then(metres_in),
                crs: grid_mapping::crs(netcdf, variable, x.metres())
                    .or_else(|| (x.has(&LONGITUDE) && y.has(&LATITUDE)).then(|| "EPSG:4326".to_owned())),
                has_control_points: text(variable, "coordinates")
                    .is_some_and(|names| names.to_lowercase().contains("lat")),
                ..Metadata::default()
            };
            let unit = notes.crs.as_deref().and_then(|crs| Crs::parse(crs).ok()?.metres_per_unit()).unwrap_or(1.0);
            let spacings = x.spacing(netcdf, unit, request.budget)?.zip(y.spacing(netcdf, unit, request.budget)?);
            let placed = spacings.filter(|((_, width), (_, rise))| *width != 0.0 || *rise != 0.0).map(
                |((x, width), (y, rise))| {
                    let (width, height) =
                        (if width == 0.0 { rise.abs() } else { width }, if rise == 0.0 { width } else { rise }.abs());
                    let top = y.max(y + (rows - 1) as f64 * rise) + 0.5 * height;
                    Georef::of_file(rows, cols, [x - 0.5 * width, width, 0.0, top, 0.0, -height])
                },
            );
            let frame = Frame { georef: placed.transpose()?, ..Frame::plain(rows, cols) };
            let (family, bits) = sample_type(variable).unwrap_or((Family::Float, 64));
            let is_flipped = spacings.is_some_and(|(_, (_, rise))| rise > 0.0);
            Ok(Self { variable: path.to_owned(), family, bits, axes, indices, is_flipped, frame, notes, warnings })
        })
    }

    pub(super) fn read(&self, file: &File<'_>, window: &Window, budget: Budget<'_>) -> Result<Loaded> {
        let cells = cell_count(window.height() as u64, window.width() as u64)?;
        let stripe_rows = (STRIPE / window.width()).clamp(1, window.height());
        let raster = with_type!(self.family, self.bits, Sample => {
            let budget = budget.holding((cells * size_of::<Sample>() + cells / 4 + 24 * stripe_rows * window.width()) as u64);
            with_open(file, budget, |netcdf| self.read_as::<Sample>(netcdf, window, stripe_rows, budget))?
        });
        Ok(Loaded { notes: self.notes.clone(), warnings: self.warnings.clone(), ..Loaded::plain(raster) })
    }

    fn read_as<T: Number>(
        &self,
        netcdf: &NcFile,
        window: &Window,
        stripe_rows: usize,
        budget: Budget<'_>,
    ) -> Result<Raster<'static>> {
        let (height, width) = (window.height(), window.width());
        let (mut numbers, mut absent) = (zeros::<T>(height * width)?, Mask::new(height, width)?);
        for top in (0..height).step_by(stripe_rows) {
            budget.control.report(top as f64 / height as f64)?;
            let count = stripe_rows.min(height - top);
            let first = if self.is_flipped {
                self.frame.rows - (window.rows.start + top + count)
            } else {
                window.rows.start + top
            };
            for (span, shift) in window.spans() {
                let mut selections = Vec::from_iter(self.indices.iter().map(|&index| NcSliceInfoElem::Index(index)));
                for (axis, range) in self.axes.into_iter().zip([first..first + count, span.clone()]) {
                    selections[axis] =
                        NcSliceInfoElem::Slice { start: range.start as u64, end: range.end as u64, step: 1 };
                }
                let stripe =
                    netcdf.read_variable_slice_masked(&self.variable, &NcSliceInfo { selections }).map_err(damaged)?;
                let stripe = if self.axes[0] > self.axes[1] { stripe.reversed_axes() } else { stripe };
                for (stored, values) in stripe.rows().into_iter().enumerate() {
                    let row = top + if self.is_flipped { count - 1 - stored } else { stored };
                    for ((col, number), &value) in (shift..).zip(&mut numbers[row * width + shift..]).zip(values) {
                        *number = T::from_f64(value);
                        if T::FAMILY != Family::Float && value.is_nan() {
                            absent.insert(Cell::new(row, col))?;
                        }
                    }
                }
            }
        }
        Ok(Raster::new(height, width, T::samples(numbers))?.with_nodata(&absent)?)
    }
}
