//! Regions from files: rasters, and features.

use std::ops::Range;
use std::path::Path;

use gridcleave::{Mask, Raster, Region};

use super::cells::Cells;
use super::condition::{self, Condition};
use super::features::Filter;
use super::frame::{Fault, Frame};
use super::part::{self, Growth};
use super::source::{self, Content, Source};
use super::{Document, Role, Scope};
use crate::formats::exists;
use crate::formats::shapes::{Feature, Layer, Reading};
use crate::geo::Georef;
use crate::map::surface::Placed;
use crate::support::text::quoted;
use crate::support::{Error, Result, RunSink, Warnings};

/// A row, and some columns of it.
type Run = (usize, Range<usize>);

impl Scope<'_> {
    pub(in crate::map) fn reading<'b>(&'b self, fields: &'b [&'b str]) -> Reading<'b> {
        Reading { fields, held: self.held(), ..Frame::of(self.map).reading(self.control) }
    }

    /// The map, for shapes in the role at hand.
    pub(super) fn frame(&self) -> Frame<'_> {
        Frame { role: self.role, marks: Some(&self.marks), ..Frame::of(self.map) }
    }

    /// The fields by which a warning may name a region's points.
    fn names(&self) -> &'static [&'static str] {
        if self.role == Role::Places { &["name", "id"] } else { &[] }
    }

    /// The cells of a part that names a file, and how they are to grow.
    pub(super) fn file(&mut self, text: &str) -> Result<(Region, Growth), Fault> {
        let (file, map, control) = (FilePart::parse(text), self.map, &self.control.clone().holding(self.held()));
        file.check_is_file(text)?;
        let (mut cells, mut warnings) = (Cells::new(map.rows, map.cols), Warnings::default());
        let (raster, sink) =
            (|source: Source| source.placed_unless_points(map, control), &mut |row, cols| cells.add_run(row, cols));
        let selected = file.read(self.frame(), self.reading(self.names()), &raster, &mut warnings, sink)?;
        self.warnings.append(warnings);
        let selected = selected.map(|(cells, raster)| raster.region(cells, control)).transpose()?;
        Ok((selected.map_or_else(|| cells.finish(), Region::from), file.growth))
    }

    /// Gives each feature with its cells, as runs along rows. It is an error if they all miss the map.
    pub(in crate::map) fn each_feature(
        &mut self,
        layer: &Layer,
        sink: &mut dyn FnMut(&Feature, &[Run]) -> Result<()>,
    ) -> Result<()> {
        let (frame, plain) = (Frame::of(self.map), Georef::identity(self.map.rows, self.map.cols));
        let overlay = frame.overlay(layer, &plain, &mut self.warnings)?;
        let (mut runs, mut has_met) = (Vec::new(), layer.features.is_empty());
        for feature in &layer.features {
            self.control.report(0.0)?;
            runs.clear();
            has_met |= frame.cover_feature(&overlay, feature, &mut |row, cols| {
                runs.push((row, cols));
                Ok(())
            })?;
            sink(feature, &runs)?;
        }
        if has_met {
            Ok(())
        } else {
            Err(Error::new(format!("every shape is outside the map, which spans {}", overlay.extent())))
        }
    }

    pub(super) fn document(&mut self, document: &Document) -> Result<Region, Fault> {
        self.features(&document.read(self.reading(self.names()))?)
    }

    pub(super) fn features(&mut self, layer: &Layer) -> Result<Region, Fault> {
        let (mut cells, mut warnings) = (Cells::new(self.map.rows, self.map.cols), Warnings::default());
        self.frame().cover(layer, &mut warnings, &mut |row, cols| cells.add_run(row, cols))?;
        self.warnings.append(warnings);
        Ok(cells.finish())
    }
}

/// `FILE`, with any `@CONDITION` and growth after it.
pub(in crate::map) struct FilePart<'a> {
    pub(in crate::map) path: &'a Path,
    pub(in crate::map) filter: Option<&'a str>,
    pub(super) growth: Growth,
}

impl<'a> FilePart<'a> {
    /// The longest start of the text that names a file is the file. If none does, as with `FILE#LAYER`, it is the shortest.
    pub(in crate::map) fn parse(text: &'a str) -> Self {
        let (head, growth) = part::split_growth(text);
        let whole = |name, growth| Self { path: Path::new(name), filter: None, growth };
        let filtered = |(at, _)| Self { filter: Some(&head[at + 1..]), ..whole(&head[..at], growth) };
        let plain = [whole(text, Growth::NONE), whole(head, growth)];
        let mut readings = plain.into_iter().chain(head.rmatch_indices('@').map(filtered));
        readings.find(|reading| reading.path.exists()).unwrap_or_else(|| {
            let at = head.rmatch_indices('@').find(|(at, _)| Filter::parse(&head[at + 1..]).is_some());
            at.map_or(whole(head, growth), filtered)
        })
    }

    pub(in crate::map) fn is_grown(&self) -> bool {
        self.growth != Growth::NONE
    }

    /// A path that is no text can have nothing after it.
    pub(in crate::map) fn of_path(name: &'a Path) -> Self {
        name.to_str().map_or(Self { path: name, filter: None, growth: Growth::NONE }, Self::parse)
    }

    /// Fails for a text that is more likely a mistyped region than the name of a missing file.
    pub(super) fn check_is_file(&self, text: &str) -> Result<()> {
        let is_word = |end: &std::ffi::OsStr| end.as_encoded_bytes().iter().any(u8::is_ascii_alphabetic);
        let is_numbers = text.starts_with(|first: char| first.is_ascii_digit()) && text.contains(',');
        let has_extension = self.path.extension().is_some_and(is_word) && !is_numbers;
        if exists(self.path) || has_extension || text.contains(['/', '\\']) { Ok(()) } else { Err(part::unknown(text)) }
    }

    pub(super) fn condition(&self) -> Result<Option<Filter<'a>>> {
        let malformed =
            |text| Error::new(format!("{} is not a condition; write @value=11 or @name=Aldby", quoted(text)));
        self.filter.map(|text| Filter::parse(text).ok_or_else(|| malformed(text).within(self.path))).transpose()
    }

    /// The file's features that meet the condition, or else its raster, which is yet to be read. An error names the file.
    pub(super) fn open(&self, reading: Reading) -> Result<Content<'a>> {
        let filter = self.condition()?;
        let mut content = source::open(self.path, Reading { tested: filter.map(|filter| filter.field), ..reading })?;
        if let (Content::Features(layer), Some(filter)) = (&mut content, filter) {
            filter.apply(layer).map_err(|error| error.within(self.path))?;
        }
        Ok(content)
    }

    /// Gives the cells of a file of features, or else returns those of a raster, with the raster.
    pub(super) fn read(
        &self,
        frame: Frame,
        reading: Reading,
        raster: &dyn Fn(Source) -> Result<Placed>,
        warnings: &mut Warnings,
        sink: RunSink,
    ) -> Result<Option<(Mask, Placed)>, Fault> {
        let mut found = Warnings::default();
        let cells = match self.open(reading)? {
            Content::Features(layer) => frame.cover(&layer, &mut found, sink).map(|()| None),
            Content::Raster(source) => {
                let other = raster(source)?;
                found.append(other.map().warnings.clone());
                self.select(&other).map(|cells| Some((cells, other))).map_err(Fault::from)
            }
        };
        warnings.append(found.within(self.path));
        cells.map_err(|fault| fault.within(self.path))
    }

    /// The cells of a raster that meet the condition, or else those that are not 0.
    pub(super) fn select(&self, other: &Placed) -> Result<Mask> {
        let values = other.values();
        let Some(Filter { field, test }) = self.condition()? else {
            if zero_may_be_an_id(values) {
                let name = self.path.display();
                return Err(Error::new(format!(
                    "its background is nodata, so its cells of value 0 may be meant too; to take them, write \
                     '{name}@value>=0', and to leave them out, '{name}@value!=0'"
                )));
            }
            return Ok(values.select(|value| value != 0.0));
        };
        let condition = Condition::parse(test).filter(|_| field == "value");
        let cure = format!(
            "{} is not a condition on a raster; after @, {}",
            quoted(&format!("{field}{test}")),
            condition::FORMS
        );
        Ok(condition.ok_or_else(|| Error::new(cure))?.select(values))
    }
}

/// Whether some cells are 0, although the raster's background is nodata.
fn zero_may_be_an_id(values: &Raster<'_>) -> bool {
    !values.nodata().is_empty() && (1..=values.nodata().count()).contains(&values.select(|value| value == 0.0).count())
}
