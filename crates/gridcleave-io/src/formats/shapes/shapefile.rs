//! ESRI shapefiles: the shapes of a `.shp`, with the `.shx`, `.prj`, `.dbf` and `.cpg` beside it.

use std::io::Cursor;

use gridcleave::Control;
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, Shape as Record, ShapeReader};

use super::dbase::Table;
use super::{Collector, Coordinates, Layer, line, rings};
use crate::formats::{File, SMALL_FILE};
use crate::geo::{Crs, Point, Shape};
use crate::support::system::contain_panic;
use crate::support::{Error, Result};

/// `bytes` is the content of the file.
pub(super) fn read(bytes: &[u8], file: &File<'_>, mut collector: Collector) -> Result<Layer> {
    let budget = collector.reading.budget();
    let parse_crs = |text: &str| (!text.trim().is_empty()).then(|| Crs::parse(text)).transpose();
    let crs = file.beside("prj").map(|prj| prj.parse(SMALL_FILE, budget, parse_crs)).transpose()?.flatten();
    let cpg = file.beside("cpg").map(|cpg| cpg.parse(SMALL_FILE, budget, |name| Ok(name.to_owned()))).transpose()?;
    let mut companion = |extension, copies: u64| {
        let Some(other) = file.beside(extension) else { return Ok(None) };
        collector.take((copies * other.len()) as usize)?;
        other.bytes(budget).map(Some).map_err(|error| error.within(other.name()))
    };
    let (index, dbf) = (companion("shx", 2)?, companion("dbf", 1)?);
    let table = dbf.as_deref().map(|dbf| Table::new(dbf, cpg.as_deref())).transpose()?;
    collector.name_fields(table.as_ref().map_or(&[], |table| &table.names));

    let (control, mut count) = (collector.reading.control, 0);
    // The library holds a record's points, with their heights and measures, beside ours.
    collector.make_room(2 * longest_record(index.as_deref()).unwrap_or(bytes.len()).min(bytes.len()))?;
    let mut add = |record: Result<Record, shapefile::Error>| {
        count += 1;
        if table.as_ref().is_some_and(|table| table.is_deleted(count - 1)) {
            return Ok(());
        }
        let shapes = record.map_err(damaged).and_then(|record| shapes(record, control));
        let added = shapes.and_then(|shapes| collector.push(shapes, |column| table.as_ref()?.value(count - 1, column)));
        added.map_err(|error| error.within(format!("shape {count}")))
    };
    let read = || match index.as_deref() {
        // An edited file may have gaps, or be out of order, which only its index tells.
        Some(index) => {
            let mut reader = ShapeReader::with_shx(Cursor::new(bytes), index).map_err(damaged)?;
            (0..).map_while(|place| reader.read_nth_shape(place)).try_for_each(&mut add)
        }
        None => ShapeReader::new(Cursor::new(bytes)).map_err(damaged)?.iter_shapes().try_for_each(&mut add),
    };
    contain_panic(read).ok_or_else(|| damaged("its counts do not agree"))??;
    match table.map(|table| table.len()) {
        Some(records) if records != count && collector.reading.wants_fields() => {
            Err(Error::new(format!("it has {count} shapes, but its .dbf has {records} records")))
        }
        _ => Ok(collector.finish(crs.map_or(Coordinates::Unstated, |crs| Coordinates::Stated(crs.into())))),
    }
}

/// After its header, an index has each record's offset and length, in words of two bytes.
fn longest_record(index: Option<&[u8]>) -> Option<usize> {
    let numbers = index?.get(100..)?.as_chunks::<4>().0.iter().skip(1).step_by(2);
    numbers.map(|&words| 2 * u32::from_be_bytes(words) as usize).max()
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the shapefile is cut off or damaged ({cause}); copy it again, or save it anew from a GIS"))
}

/// Heights and measures are left out.
fn shapes(record: Record, control: &Control) -> Result<Vec<Shape>> {
    fn flat(points: &[impl HasXY]) -> Vec<Point> {
        points.iter().map(|point| Point::new(point.x(), point.y())).collect()
    }
    fn dots(points: &[impl HasXY]) -> Result<Vec<Shape>> {
        Ok(flat(points).into_iter().map(Shape::Point).collect())
    }
    fn lines<T: HasXY>(parts: Vec<Vec<T>>) -> Result<Vec<Shape>> {
        Ok(parts.into_iter().filter_map(|part| line(flat(&part))).collect())
    }
    fn polygons<T: HasXY>(parts: Vec<PolygonRing<T>>, control: &Control) -> Result<Vec<Shape>> {
        rings::polygons(parts.iter().map(|ring| flat(ring.points())).collect(), control)
    }
    match record {
        Record::NullShape => Ok(Vec::new()),
        Record::Point(point) => dots(&[point]),
        Record::PointM(point) => dots(&[point]),
        Record::PointZ(point) => dots(&[point]),
        Record::Multipoint(all) => dots(all.points()),
        Record::MultipointM(all) => dots(all.points()),
        Record::MultipointZ(all) => dots(all.points()),
        Record::Polyline(all) => lines(all.into_inner()),
        Record::PolylineM(all) => lines(all.into_inner()),
        Record::PolylineZ(all) => lines(all.into_inner()),
        Record::Polygon(all) => polygons(all.into_inner(), control),
        Record::PolygonM(all) => polygons(all.into_inner(), control),
        Record::PolygonZ(all) => polygons(all.into_inner(), control),
        Record::Multipatch(_) => {
            Err(Error::new("a multipatch is not supported; convert it with: ogr2ogr -nlt POLYGON OUT.shp IN.shp"))
        }
    }
}
