//! Tables in files.

use std::path::Path;

use gridcleave::Control;

use super::Table;
use crate::formats::Budget;
use crate::formats::rows::classes::{self, Wanted};
use crate::map::area::{FilePart, Source};
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result, Warnings, message};

/// `None` if the file is no table. Where it `may_be_raster`, bare columns of numbers are none either.
pub(super) fn read(
    source: &Source<'_>,
    column: Option<&str>,
    may_be_raster: bool,
    control: &Control,
    warnings: &mut Warnings,
) -> Result<Option<Table>> {
    let read = |file| classes::read(file, Wanted { column, may_be_raster }, Budget::of(control));
    let Some(classes) = source.file().map_or(Ok(None), read).map_err(|error| error.within(source.path))? else {
        return Ok(None);
    };
    warnings.append(classes.warnings.within(source.path));
    Ok(Some(Table { entries: classes.entries, labels: classes.labels, heading: classes.heading }))
}

impl Table {
    /// Reads `FILE` or `FILE@COLUMN`. `None` if it is no table. An error names the file.
    pub(crate) fn read(
        name: &Path,
        may_be_raster: bool,
        control: &Control,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>> {
        let file = FilePart::of_path(name);
        read(&Source::open(file.path, control)?, file.filter, may_be_raster, control, warnings)
    }

    /// Refuses a table of speeds or conductances as costs. `name` is what the user called it.
    pub(crate) fn check_no_rates(&self, name: &str) -> Result<()> {
        let Some((heading, rate)) =
            self.heading.as_ref().and_then(|heading| Some((heading, classes::rate_in(heading)?)))
        else {
            return Ok(());
        };
        let (what, top) = if rate.starts_with("cond") { ("conductances", "1") } else { ("speeds, in km/h", "3.6") };
        let fault =
            format!("its column {} is no cost, since more is easier; if they are {what}, give ", quoted(heading));
        Err(Error::new(message![fault, Flag::Costs.with(format_args!("{top} / value[{name}]"))]))
    }
}
