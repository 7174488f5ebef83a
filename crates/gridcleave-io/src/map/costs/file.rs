//! Costs from a file: a raster, or a table.

use std::path::Path;

use gridcleave::Control;

use super::{Origin, Table};
use crate::formats::rows::classes::{self, Wanted};
use crate::formats::{Budget, Colours, Format, exists};
use crate::map::Map;
use crate::map::area::Source;
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result, Warnings, message};

const FORMS: &str = "costs must be a raster of numbers, or a table of two columns: class and cost";

/// The file and the column in `FILE@COLUMN`. The name of a file that exists wins.
fn split_column(name: &Path) -> (&Path, Option<&str>) {
    let text = name.to_str().filter(|_| !name.exists()).unwrap_or_default();
    let mut readings = text.rmatch_indices('@').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    readings.find(|(path, _)| exists(path)).unwrap_or((name, None))
}

impl Table {
    /// Reads `FILE` or `FILE@COLUMN`. `None` if it is no table. Where it `may_be_raster`, bare columns of numbers are
    /// none either. An error names the file.
    pub(crate) fn read(
        name: &Path,
        may_be_raster: bool,
        control: &Control,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>> {
        let (path, column) = split_column(name);
        Self::of_source(&Source::open(path, control)?, path, Wanted { column, may_be_raster }, control, warnings)
    }

    fn of_source(
        source: &Source<'_>,
        path: &Path,
        wanted: Wanted<'_>,
        control: &Control,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>> {
        let read = source.file().map_or(Ok(None), |file| classes::read(file, wanted, Budget::of(control)));
        let Some(classes) = read.map_err(|error| error.within(path))? else { return Ok(None) };
        warnings.append(classes.warnings.within(path));
        Ok(Some(Self { entries: classes.entries, labels: classes.labels, heading: classes.heading }))
    }

    /// Refuses a table of speeds or conductances as costs. `name` is what the user called it.
    pub(crate) fn check_no_rates(&self, name: &Path) -> Result<()> {
        let Some((heading, rate)) =
            self.heading.as_ref().and_then(|heading| Some((heading, classes::rate_in(heading)?)))
        else {
            return Ok(());
        };
        let (what, top) = if rate.starts_with("cond") { ("conductances", "1") } else { ("speeds, in km/h", "3.6") };
        let fault =
            format!("its column {} is no cost, since more is easier; if they are {what}, give ", quoted(heading));
        Err(Error::new(message![fault, Flag::Costs.with(format_args!("{top} / value[{}]", name.display()))]))
    }
}

pub(super) fn read(name: &Path, map: &Map<'_>, control: &Control, warnings: &mut Warnings) -> Result<Origin> {
    let (path, column) = split_column(name);
    if !exists(path) && path.extension().is_none() {
        let cure = "use values, unit, a table such as 11=10,41=5,*=1, or a file that exists";
        return Err(Error::new(format!("{} gives no costs; {cure}", quoted(&path.to_string_lossy()))));
    }
    let source = Source::open(path, control)?;
    let mut table =
        |may_be_raster| Table::of_source(&source, path, Wanted { column, may_be_raster }, control, warnings);
    let table = match table(true)?.ok_or_else(|| source.aligned(map, control)) {
        Ok(table) => table,
        Err(Ok(Map { colours: Colours::Palette | Colours::Red, .. })) => {
            let fault = "its values are colours, or classes with a palette, and no costs; make it the map, and give each class its cost, as in ";
            return Err(Error::new(message![fault, Flag::Costs.with("11=10,41=5,*=1")]).within(path));
        }
        Err(Ok(Map { values: Some(values), format, warnings: own, .. })) => {
            if format == Some(Format::Numbers) && values.cols() == 2 {
                warnings
                    .push(message![path, ": read as a raster, since it has the map's shape; give a table a heading"]);
            }
            warnings.append(own.within(path));
            return Ok(Origin::Raster(values));
        }
        Err(Err(error)) if error.job_kind().is_some() => return Err(error),
        Err(raster) => table(false)?.ok_or_else(|| raster.err().unwrap_or_else(|| Error::new(FORMS).within(path)))?,
    };
    table.check_no_rates(name).and_then(|()| table.check_costs()).map_err(|error| error.within(path))?;
    Ok(Origin::Table(table))
}
