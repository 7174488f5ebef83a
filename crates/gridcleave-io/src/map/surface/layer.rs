//! Named data beside the map, as it is given and once it is read.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use gridcleave::Raster;

use super::formula::{is_reserved, split_name};
use super::placed::Placed;
use super::{Surface, Use};
#[cfg(feature = "files")]
use super::{Table, shapes::Shapes, table_file};
#[cfg(feature = "files")]
use crate::map::area::{Document, FilePart, Source};
#[cfg(feature = "files")]
use crate::map::read::Banded;
use crate::map::{Map, Scope};
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result, message};

/// Data for a map's cells: a raster of its shape, a [`Map`] on any grid, shapes, or as text `FILE` or `FILE@FIELD`.
#[derive(Clone, Debug)]
pub struct Layer(pub(super) Given);

#[derive(Clone, Debug)]
pub(super) enum Given {
    Raster(Arc<Map<'static>>),
    File(String),
    #[cfg(feature = "files")]
    Geojson(Document, Option<String>),
}

impl Layer {
    /// The shapes of a GeoJSON text, as [`Area::geojson`](crate::Area::geojson) takes them, with the field that gives
    /// their values.
    #[cfg(feature = "files")]
    pub fn geojson(text: impl Into<String>, crs: Option<&str>, field: Option<&str>) -> Self {
        Self(Given::Geojson(Document::new(text.into(), crs), field.map(String::from)))
    }

    #[cfg(feature = "files")]
    pub(crate) fn files(&self) -> Vec<std::path::PathBuf> {
        if let Given::File(text) = &self.0 { Source::files(text.as_ref()) } else { Vec::new() }
    }

    /// Whether this text names a file that exists.
    #[cfg(feature = "files")]
    pub(super) fn is_file(text: &str) -> bool {
        let file = FilePart::parse(text);
        let is_plain = !file.is_grown() && file.filter.is_none_or(|field| !field.contains(" in "));
        is_plain && crate::formats::exists(file.path) && !file.path.is_dir()
    }

    #[cfg(not(feature = "files"))]
    pub(super) fn is_file(_: &str) -> bool {
        false
    }

    /// Whether it has a file's extension, before any field or variable.
    pub(super) fn looks_like_file(text: &str) -> bool {
        let extension = text.split(['@', '#']).next().and_then(|name| name.rsplit_once('.')).map_or("", |(_, end)| end);
        cfg!(feature = "files")
            && extension.starts_with(char::is_alphabetic)
            && extension.chars().all(char::is_alphanumeric)
    }
}

impl From<&str> for Layer {
    fn from(file: &str) -> Self {
        Self(Given::File(file.into()))
    }
}

impl From<Map<'static>> for Layer {
    fn from(raster: Map<'static>) -> Self {
        Self(Given::Raster(raster.into()))
    }
}

impl From<Raster<'static>> for Layer {
    fn from(raster: Raster<'static>) -> Self {
        Map::from(raster).into()
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match &self.0 {
            Given::Raster(_) => "array",
            Given::File(text) => text,
            #[cfg(feature = "files")]
            Given::Geojson(..) => "geojson",
        })
    }
}

/// Layers by the names that formulas and regions know them by. As text, one is `NAME=FILE` or `NAME=FILE@FIELD`.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    pub(crate) named: Vec<(String, Layer)>,
    /// Whether their files last as long as any grid that has them, as for a command. Large ones then stay on the disk.
    pub(crate) are_lasting: bool,
}

impl Layers {
    /// These layers and one more.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, layer: impl Into<Layer>) -> Self {
        self.named.push((name.into(), layer.into()));
        self
    }

    /// Each layer, as the rules of an answer state it.
    pub(crate) fn names(&self) -> Vec<String> {
        self.named.iter().map(|(name, layer)| format!("{name}={layer}")).collect()
    }
}

impl FromStr for Layers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::new(format!("{} has no name; write NAME=FILE or NAME=FILE@FIELD", quoted(text)));
        let (name, file) = text.split_once('=').ok_or_else(malformed)?;
        Ok(Self::default().with(name.trim(), file.trim()))
    }
}

/// A layer that has been read.
#[derive(Clone, Debug)]
pub(super) enum Data {
    Raster(Placed),
    #[cfg(feature = "files")]
    Banded(Arc<Banded>),
    #[cfg(feature = "files")]
    Shapes(Arc<Shapes>),
    #[cfg(feature = "files")]
    Table(Table),
}

impl Data {
    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::Raster(raster) => raster.values().bytes(),
            #[cfg(feature = "files")]
            Self::Shapes(shapes) => shapes.bytes(),
            #[cfg(feature = "files")]
            Self::Banded(_) | Self::Table(_) => 0,
        }
    }

    /// The raster, or enough of it to tell how it lies and what its values are like.
    pub(super) fn raster(&self) -> Option<&Placed> {
        match self {
            Self::Raster(raster) => Some(raster),
            #[cfg(feature = "files")]
            Self::Banded(raster) => Some(&raster.sample),
            #[cfg(feature = "files")]
            Self::Shapes(_) | Self::Table(_) => None,
        }
    }
}

/// What formulas and regions can name beside the map's own values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layered {
    layers: Vec<(String, Data)>,
    /// On the map's grid, where they are not the map's values.
    pub(in crate::map) heights: Option<Placed>,
}

impl Layered {
    pub(crate) const NONE: &Self = &Self { layers: Vec::new(), heights: None };

    /// Reads the layers, and works out any heights as `purpose` takes them.
    pub(crate) fn load(
        scope: &mut Scope<'_>,
        layers: &Layers,
        heights: Option<&Surface>,
        purpose: Use<'_>,
    ) -> Result<Self> {
        let mut layered = Self::default();
        for (name, layer) in &layers.named {
            let mut within = scope.with(&layered);
            let data = layered.check_name(name).and_then(|()| within.data(layer, Role::Layer));
            let data = data.and_then(|data| if layers.are_lasting { Ok(data) } else { within.whole(data) });
            scope.warnings.append(within.warnings);
            layered.layers.push((name.clone(), data.map_err(|error| error.within(Flag::Layers))?));
        }
        if let Some(surface) = heights {
            let mut within = scope.with(&layered);
            let heights = within.shared_surface(surface, purpose);
            scope.warnings.append(within.warnings);
            layered.heights = Some(heights?);
        }
        Ok(layered)
    }

    fn check_name(&self, name: &str) -> Result<()> {
        let fault = match split_name(name) {
            (_, "") if is_reserved(name) => "means something else in a formula; pick another name",
            (_, "") if self.get(name).is_some() => "names two layers; give each its own name",
            (_, "") if !name.is_empty() => return Ok(()),
            _ => "is no name; use letters, digits and _, and start with a letter",
        };
        Err(Error::new(format!("{} {fault}", quoted(name))))
    }

    pub(super) fn get(&self, name: &str) -> Option<&Data> {
        self.layers.iter().find(|(known, _)| known == name).map(|(_, data)| data)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The features of this layer that pass a test such as `=main`, if it is one of shapes.
    #[cfg(feature = "files")]
    pub(in crate::map) fn features(&self, name: &str, test: &str) -> Result<Option<crate::formats::shapes::Layer>> {
        let Some(Data::Shapes(shapes)) = self.get(name) else { return Ok(None) };
        shapes.passing(crate::map::area::Filter { field: name, test }).map(Some)
    }

    /// The heights that were given.
    pub(crate) fn heights(&self) -> Option<&Raster<'static>> {
        self.heights.as_ref().map(Placed::values)
    }

    #[cfg(feature = "files")]
    pub(in crate::map) fn stored(&self, map: &Map<'_>) -> Vec<(String, crate::map::Stored)> {
        let stored = |data: &Data| match data {
            Data::Raster(raster) => crate::map::Stored::Raster(raster.map().owned().into()),
            Data::Banded(_) => unreachable!("a command stores no grid"),
            Data::Shapes(shapes) => shapes.stored(map),
            Data::Table(table) => crate::map::Stored::Table(table.entries.clone()),
        };
        self.layers.iter().map(|(name, data)| (name.clone(), stored(data))).collect()
    }

    /// What to write in place of a name that is not known.
    pub(super) fn cure(&self, name: &str) -> crate::support::Message {
        let names = String::from_iter(self.layers.iter().map(|(name, _)| format!(", {name}")));
        let files = if cfg!(feature = "files") { " nor a file" } else { "" };
        message![
            format!(
                "{} is no layer{files}; use values, unit, a table, or the names value, slope, previous{names}; or add it with ",
                quoted(name)
            ),
            Flag::Layers
        ]
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.layers.iter().map(|(_, data)| data.bytes()).sum::<u64>() + self.heights().map_or(0, Raster::bytes)
    }
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Layer,
    /// It may hold a table.
    Rule,
    /// A rule whose total matters, so that it is read whole if it is not too large.
    Amounts,
}

impl Scope<'_> {
    /// The same data, with a raster read that was left in its file.
    pub(super) fn whole(&mut self, data: Data) -> Result<Data> {
        #[cfg(feature = "files")]
        if let Data::Banded(raster) = &data {
            let raster = raster.read(&self.control.clone().holding(self.held()), &mut self.warnings)?;
            self.bound_bytes += raster.values().bytes();
            return Ok(Data::Raster(raster));
        }
        Ok(data)
    }

    /// Does work that may read rasters by bands, and again with them whole if one of them turns out to need that.
    pub(super) fn by_bands<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        #[cfg(feature = "files")]
        {
            let (outer, held, tables) = (self.banded.replace(Vec::new()), self.bound_bytes, self.tables.len());
            let mut done = Some(work(self));
            if self.banded.take().iter().flatten().any(|raster| raster.is_in_doubt()) {
                (done, self.bound_bytes) = (None, held);
                self.tables.truncate(tables);
            }
            let done = done.unwrap_or_else(|| work(self));
            (self.banded, self.bound_bytes) = (outer, held);
            done
        }
        #[cfg(not(feature = "files"))]
        work(self)
    }

    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "there are no files"))]
    pub(super) fn data(&mut self, layer: &Layer, role: Role) -> Result<Data> {
        match &layer.0 {
            Given::Raster(raster) => Placed::on(self.map, raster.clone()).map(Data::Raster),
            #[cfg(feature = "files")]
            Given::Geojson(document, field) => {
                let features = document.read(self.reading(field.as_deref().as_slice()))?;
                Ok(Data::Shapes(Shapes::of(features, field.as_deref())?.into()))
            }
            #[cfg(feature = "files")]
            Given::File(text) => self.data_in_file(text, role),
            #[cfg(not(feature = "files"))]
            Given::File(text) => Err(Error::new(format!("{} would be a file; give an array", quoted(text)))),
        }
    }

    #[cfg(feature = "files")]
    fn data_in_file(&mut self, text: &str, role: Role) -> Result<Data> {
        let (file, control) = (FilePart::parse(text), &self.control.clone().holding(self.held()));
        let (path, field) = (file.path, file.filter);
        if file.is_grown() {
            return Err(Error::new("only a region grows by +N, as in '5 in FILE+N'").within(path));
        }
        let source = Source::open(path, control)?;
        // Two bare columns of numbers may be points or a table.
        if (role != Role::Rule || !source.is_list())
            && let Some(features) = source.features(self.reading(field.as_slice()))?
        {
            return Ok(Data::Shapes(Shapes::of(features, field).map_err(|error| error.within(path))?.into()));
        }
        if role != Role::Layer
            && let Some(table) = table_file::read(&source, field, true, control, &mut self.warnings)?
        {
            return Ok(Data::Table(table));
        }
        let read = || {
            let beneath = source.beneath(self.map, role == Role::Amounts, control)?;
            match Banded::of(&beneath, path.into(), role != Role::Layer, control)? {
                Some(raster) => Ok(Data::Banded(raster.into())),
                None => beneath.read(control).map(Data::Raster),
            }
        };
        let fault = match read().map_err(|error: Error| error.within(path)) {
            Ok(data @ Data::Banded(_)) if field.is_none() => return Ok(data),
            Ok(Data::Raster(raster)) if field.is_none() => {
                self.warnings.append(raster.map().warnings.clone().within(path));
                if role == Role::Rule && source.is_list() && raster.map().cols == 2 {
                    let doubt = ": read as a raster, since it has the map's shape; give a table a heading";
                    self.warnings.push(message![path, doubt]);
                }
                return Ok(Data::Raster(raster));
            }
            Ok(_) => {
                Error::new("a raster has no fields; for some of its cells, write '5 in FILE@value=2'").within(path)
            }
            Err(error) if role == Role::Layer || error.job_kind().is_some() => return Err(error),
            Err(error) => error,
        };
        table_file::read(&source, field, false, control, &mut self.warnings)?.map(Data::Table).ok_or(fault)
    }
}
