//! Reads an ASCII grid, also after a spreadsheet or a European locale has had it.

use gridcleave::Raster;

use super::header::{Header, is_asc, is_gap};
use crate::formats::guard::{cell_count, cut_off, zeros};
use crate::formats::number::Number;
use crate::formats::numbers::read_plain_row;
use crate::formats::raster::{Frame, Loaded};
use crate::formats::{Format, Request, nodata};
use crate::support::text::{Decimals, Line, decode_start, filled_lines, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

/// What ESRI's programs take for nodata where the header gives none.
const USUAL_NODATA: f64 = -9999.0;
/// How many bytes hold any usual header.
const USUAL_HEADER: usize = 4096;
/// A longer line is not worth a second copy of its numbers.
const LONGEST_PLAIN_LINE: usize = 1 << 20;

/// A file's frame, if these first bytes of it hold a sound header.
pub(in crate::formats) fn frame(opening: &[u8], request: Request<'_>) -> Option<Frame> {
    let text = decode_start(&opening[..opening.len().min(USUAL_HEADER)])?;
    if !matches!(request.format, None | Some(Format::Asc)) || !is_asc(&text) {
        return None;
    }
    let mut lines = filled_lines(&text).peekable();
    let header = Header::read(&text, &mut lines, &mut Warnings::default()).ok()?;
    // A line with no end could be a part of the header.
    lines.next().filter(|line| line.text.len() > 100 || lines.peek().is_some())?;
    let (rows, cols) = header.size().ok().map(|(rows, cols)| (rows as usize, cols as usize))?;
    Some(Frame { georef: Some(header.georef(rows, cols).ok()?), ..Frame::plain(rows, cols) })
}

pub(in crate::formats) fn read_asc(text: &str, request: Request<'_>) -> Result<Loaded> {
    let mut warnings = Warnings::default();
    let mut lines = filled_lines(text).peekable();
    let header = Header::read(text, &mut lines, &mut warnings)?;
    let (rows, cols) = header.size()?;
    let cells = cell_count(rows, cols)?;
    // A small grid is read until it ends, for an error that names the line.
    if cells > text.len().max(1 << 16) {
        return Err(cut_off(rows, cols, text.len() as u64));
    }
    request.budget.check((8 * cells + cells / 4) as u64)?;
    let (rows, cols) = (rows as usize, cols as usize);
    let commas = lines.peek().is_some_and(|line| commas_separate(line.text, cols));
    let (values, row, decimals) = (zeros(cells)?, Vec::new(), Decimals::default());
    let mut values =
        Cells { header: &header, commas, values, count: 0, row, decimals }.read(lines, cols, request, &mut warnings)?;
    if let Some(multiplier) = header.multiplier() {
        let null = header.nodata();
        values.iter_mut().for_each(|value| *value = if Some(*value) == null { f64::NAN } else { *value * multiplier });
    }
    let mut raster = Raster::new(rows, cols, values)?;
    if let Some(nodata) = header.nodata().filter(|_| header.multiplier().is_none()) {
        raster = with_nodata(raster, nodata, &mut warnings)?;
    } else if !header.states_nodata() && !request.nodata.is_some_and(f64::is_nan) {
        raster = raster.with_nodata_value(USUAL_NODATA);
    }
    Ok(Loaded { georef: Some(header.georef(rows, cols)?), warnings, ..Loaded::plain(raster) })
}

/// Writers print a float with fewer digits in the header than in the cells, or with more. Whole numbers are exact.
fn with_nodata(raster: Raster<'static>, nodata: f64, warnings: &mut Warnings) -> Result<Raster<'static>> {
    let is_whole = |value: f64| value == f64::from(value as i32);
    // GDAL reads such a grid as `f32`.
    let single = |value: f64| value.clamp(f32::MIN.into(), f32::MAX.into()) as f32;
    let is_exact = |value: f64| (is_whole(value) && is_whole(nodata)) || value.is_infinite() || nodata.is_infinite();
    let is_near = |value: f64| single(value).is_near(single(nodata)) && !is_exact(value);
    nodata::with_near(raster.with_nodata_value(nodata), nodata, is_near, warnings)
}

/// The values so far. `count` goes on past those that the header calls for.
struct Cells<'a> {
    header: &'a Header<'a>,
    /// Whether commas stand between the values.
    commas: bool,
    values: Vec<f64>,
    count: usize,
    row: Vec<f64>,
    decimals: Decimals,
}

impl Cells<'_> {
    /// The rows may be wrapped over lines in any way. Where there is a line for each row, each must hold one row.
    fn read<'a>(
        mut self,
        lines: impl Iterator<Item = Line<'a>>,
        cols: usize,
        request: Request<'_>,
        warnings: &mut Warnings,
    ) -> Result<Vec<f64>> {
        let (mut line_count, mut ragged, mut last) = (0, None, None);
        for line in lines {
            let before = self.count;
            if before == self.values.len()
                && fields(line.text, self.commas).next().is_some_and(|first| self.header.value(first).is_none())
            {
                warnings.push(format!(
                    "the text after the last row is ignored, from line {}: {}",
                    line.number,
                    quoted(line.text)
                ));
                break;
            }
            self.push(line)?;
            if self.count - before != cols && ragged.is_none() {
                ragged = Some((line, self.count - before, line_count));
            }
            (line_count, last) = (line_count + 1, Some(line));
        }
        self.decimals.check().or_else(|doubt| request.refuse_doubt(doubt, Format::Asc))?;
        let (count, cells, [rows_key, cols_key]) = (self.count, self.values.len(), self.header.size_keys());
        let rows = cells / cols;
        match (ragged, last) {
            (Some((line, found, above)), _) if line_count == rows || (count != cells && above > 0) => {
                Err(line.error(format!("this row has {found} values, but {cols_key} is {cols}")))
            }
            _ if count == cells => Ok(self.values),
            (_, Some(line)) => Err(line.error(format!(
                "the grid ends here after {count} values, but {rows_key} {rows} and {cols_key} {cols} call for {cells}"
            ))),
            (_, None) => Err(Error::new("the grid has a header but no values; it is cut off")),
        }
    }

    fn push(&mut self, line: Line<'_>) -> Result<()> {
        self.row.clear();
        let may_be_plain = line.text.len() <= LONGEST_PLAIN_LINE && (self.commas || !line.text.contains(','));
        if may_be_plain && read_plain_row(line.text.trim_start(), &mut self.row).is_some() {
            let free = self.values.iter_mut().skip(self.count);
            free.zip(&self.row).for_each(|(slot, &value)| *slot = value);
            self.count += self.row.len();
            return Ok(());
        }
        for field in fields(line.text, self.commas) {
            let value = self.header.value(field);
            let value = value.ok_or_else(|| line.error_at(field, format!("{} is not a number", quoted(field))))?;
            self.decimals.weigh(line, field);
            if let Some(slot) = self.values.get_mut(self.count) {
                *slot = value;
            }
            self.count += 1;
        }
        Ok(())
    }
}

fn fields(row: &str, commas: bool) -> impl Iterator<Item = &str> {
    row.split(move |letter| is_gap(letter) || (commas && letter == ',')).filter(|field| !field.is_empty())
}

/// Whether commas stand between the values of this row, and not for decimal points.
fn commas_separate(row: &str, cols: usize) -> bool {
    let decimal = |field: &str| !field.contains(',') || (parse_number(field).is_some() && !field.ends_with(','));
    !fields(row, false).all(decimal) || (cols == 2 && fields(row, false).count() == 1)
}
