//! GeoPackages: the features of one table of an SQLite database, which is never written to.

use std::io::Read;
use std::mem::take;

use geozero::GeomProcessor;
use geozero::error::GeozeroError;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::{Collector, Coordinates, Layer, line};
use crate::formats::File;
use crate::geo::{Crs, Point, Shape};
use crate::support::system::contain_panic;
use crate::support::text::{listed, quoted};
use crate::support::{Error, Result};

/// How many collections a geometry may have. They nest, and the parser recurses.
const DEEPEST: usize = 32;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the GeoPackage cannot be read: {cause}; save it anew from a GIS"))
}

pub(super) fn read(file: &File<'_>, mut collector: Collector) -> Result<Layer> {
    let database = open(file, &mut collector)?;
    let Table { name, geometry, srs } = table(&database, file.part())?;
    let mut query = database.prepare(&format!("SELECT * FROM \"{}\"", name.replace('"', "\"\""))).map_err(damaged)?;
    let mut names = Vec::from_iter(query.column_names());
    let geometry = names.iter().position(|name| name.eq_ignore_ascii_case(&geometry));
    let geometry = geometry.ok_or_else(|| damaged("its column of shapes is missing"))?;
    names[geometry] = "";
    collector.name_fields(&names);
    let mut rows = query.query([]).map_err(damaged)?;
    while let Some(row) = rows.next().map_err(damaged)? {
        let (mut builder, number) = (Builder::default(), collector.layer.features.len() + 1);
        if let ValueRef::Blob(mut blob) = row.get_ref(geometry).map_err(damaged)? {
            collector.make_room(4 * blob.len())?;
            let parsed = contain_panic(|| geozero::wkb::process_gpkg_geom(&mut blob, &mut builder));
            parsed.unwrap_or(Err(GeozeroError::GeometryFormat)).map_err(|cause| match cause {
                GeozeroError::Geometry(fault) => Error::new(format!("feature {number}: {fault}")),
                cause => damaged(format_args!("feature {number}: {cause}")),
            })?;
        }
        collector.push(builder.shapes, |column| match row.get_ref(column).ok()? {
            ValueRef::Integer(number) => Some(number.to_string()),
            ValueRef::Real(number) => Some(number.to_string()),
            ValueRef::Text(text) => Some(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Null | ValueRef::Blob(_) => None,
        })?;
    }
    Ok(collector.finish(coordinates(&database, srs)?))
}

fn open(file: &File<'_>, collector: &mut Collector) -> Result<Connection> {
    // SQLite's cache of pages.
    collector.take((file.len() as usize).min(2 << 20))?;
    if let Some(path) = file.on_disk() {
        // Unless a GIS has it open, with edits in a log, nothing need be locked, and so no file is made beside it.
        let is_in_use = path.with_extension(format!("{}-wal", file.extension())).exists();
        let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}")).collect();
        let address = format!("file:{escaped}?immutable={}", u8::from(!is_in_use));
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        return Connection::open_with_flags(address, flags).map_err(damaged);
    }
    let bytes = file.bytes(collector.reading.budget())?;
    collector.take(2 * bytes.len())?;
    // These two bytes of the header ask for a log, which a database in memory cannot have.
    let (head, rest) = bytes.split_at_checked(20).ok_or_else(|| damaged("it is cut off"))?;
    let mut database = Connection::open_in_memory().map_err(damaged)?;
    database
        .deserialize_read_exact(MAIN_DB, head[..18].chain(&[1, 1][..]).chain(rest), bytes.len(), true)
        .map_err(damaged)?;
    Ok(database)
}

struct Table {
    name: String,
    geometry: String,
    srs: i64,
}

/// A view is a program that may never end, so only tables are read.
fn is_table(database: &Connection, name: &str) -> Result<bool> {
    let query = "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = ?1 COLLATE NOCASE";
    database.query_row(query, [name], |row| row.get(0)).map_err(damaged)
}

fn table(database: &Connection, wanted: Option<&str>) -> Result<Table> {
    let list = || {
        let mut query =
            database.prepare("SELECT table_name, column_name, srs_id FROM gpkg_geometry_columns LIMIT 10000")?;
        let tables =
            query.query_map([], |row| Ok(Table { name: row.get(0)?, geometry: row.get(1)?, srs: row.get(2)? }))?;
        tables.collect::<rusqlite::Result<Vec<_>>>()
    };
    let mut tables = if is_table(database, "gpkg_geometry_columns")? { list().map_err(damaged)? } else { Vec::new() };
    let names = listed(tables.iter().map(|table| &table.name));
    if tables.is_empty() {
        let cure = "convert a raster in it with: gdal_translate IN OUT.tif; or other shapes with: ogr2ogr OUT.gpkg IN";
        return Err(Error::new(format!(
            "this is a raster GeoPackage or another SQLite file, which is not supported; {cure}"
        )));
    }
    tables.retain(|table| wanted.is_none_or(|wanted| wanted.to_lowercase() == table.name.to_lowercase()));
    match (tables.pop(), wanted) {
        (None, _) => Err(Error::new(format!("it has no layer {}, only {names}", quoted(wanted.unwrap_or_default())))),
        (Some(_), None) if !tables.is_empty() => {
            Err(Error::new(format!("it has the layers {names}; pick one by adding #NAME to the file's name")))
        }
        (Some(table), _) if is_table(database, &table.name)? => Ok(table),
        _ => {
            Err(Error::new("the layer is a view, which is not supported; copy it with: ogr2ogr OUT.gpkg IN.gpkg LAYER"))
        }
    }
}

fn coordinates(database: &Connection, srs: i64) -> Result<Coordinates> {
    if srs <= 0 || !is_table(database, "gpkg_spatial_ref_sys")? {
        return Ok(Coordinates::Unstated);
    }
    let query = "SELECT organization || ':' || organization_coordsys_id, substr(definition, 1, 65536) \
                 FROM gpkg_spatial_ref_sys WHERE srs_id = ?1";
    let (code, wkt): (String, String) = database.query_row(query, [srs], |row| row.try_into()).map_err(damaged)?;
    // GDAL's name for having none.
    if wkt.starts_with("LOCAL_CS[\"Undefined") {
        return Ok(Coordinates::Unstated);
    }
    let crs = Crs::parse(&code).or_else(|_| Crs::parse(&wkt)).map_err(|error| error.within("its CRS"))?;
    Ok(Coordinates::Stated(crs.into()))
}

/// Makes shapes of what the parser meets.
#[derive(Default)]
struct Builder {
    shapes: Vec<Shape>,
    points: Vec<Point>,
    /// Those of the polygon that is being read.
    rings: Option<Vec<Vec<Point>>>,
    depth: usize,
}

type Step = geozero::error::Result<()>;

impl GeomProcessor for Builder {
    fn xy(&mut self, x: f64, y: f64, _: usize) -> Step {
        // An empty point has NaN for both.
        self.points.extend((!x.is_nan() || !y.is_nan()).then_some(Point::new(x, y)));
        Ok(())
    }

    fn empty_point(&mut self, _: usize) -> Step {
        Ok(())
    }

    fn point_end(&mut self, _: usize) -> Step {
        self.shapes.extend(self.points.drain(..).map(Shape::Point));
        Ok(())
    }

    fn multipoint_end(&mut self, index: usize) -> Step {
        self.point_end(index)
    }

    fn linestring_end(&mut self, _: bool, _: usize) -> Step {
        let mut points = take(&mut self.points);
        points.shrink_to_fit();
        match &mut self.rings {
            Some(rings) => rings.extend((!points.is_empty()).then_some(points)),
            None => self.shapes.extend(line(points)),
        }
        Ok(())
    }

    fn polygon_begin(&mut self, _: bool, _: usize, _: usize) -> Step {
        self.rings = Some(Vec::new());
        Ok(())
    }

    fn polygon_end(&mut self, _: bool, _: usize) -> Step {
        self.shapes.extend(self.rings.take().filter(|rings| !rings.is_empty()).map(Shape::Polygon));
        Ok(())
    }

    fn geometrycollection_begin(&mut self, _: usize, _: usize) -> Step {
        self.depth += 1;
        if self.depth > DEEPEST { Err(GeozeroError::Geometry("it is nested too deeply".into())) } else { Ok(()) }
    }

    fn geometrycollection_end(&mut self, _: usize) -> Step {
        self.depth -= 1;
        Ok(())
    }

    fn circularstring_begin(&mut self, _: usize, _: usize) -> Step {
        let cure = "convert it with: ogr2ogr -nlt CONVERT_TO_LINEAR OUT.gpkg IN.gpkg";
        Err(GeozeroError::Geometry(format!("curves are not supported; {cure}")))
    }

    fn compoundcurve_begin(&mut self, size: usize, index: usize) -> Step {
        self.circularstring_begin(size, index)
    }

    fn curvepolygon_begin(&mut self, size: usize, index: usize) -> Step {
        self.polygon_begin(true, size, index)
    }

    fn curvepolygon_end(&mut self, index: usize) -> Step {
        self.polygon_end(true, index)
    }

    fn triangle_begin(&mut self, tagged: bool, size: usize, index: usize) -> Step {
        self.polygon_begin(tagged, size, index)
    }

    fn triangle_end(&mut self, tagged: bool, index: usize) -> Step {
        self.polygon_end(tagged, index)
    }
}
