//! ESRI shapefiles: the shapes of a `.shp`, with the `.shx`, `.prj`, `.dbf` and `.cpg` beside it.

use std::path::{Path, PathBuf};

use super::dbase::Table;
use super::{Coordinates, Feature, Layer, Reading, position};
use crate::geo::{Bounds, Crs, Point, Shape, edges, encloses};
use crate::support::text::decode;
use crate::support::{Error, Result, read_file};

const HEADER: usize = 100;

pub(crate) fn is_shapefile(start: &[u8]) -> bool {
    start.starts_with(&9994u32.to_be_bytes())
}

/// The files beside a shapefile that are read with it.
pub(crate) fn companions(path: &Path) -> impl Iterator<Item = PathBuf> {
    ["shx", "prj", "dbf", "cpg"].into_iter().filter_map(|extension| beside(path, extension))
}

fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension, &extension.to_ascii_uppercase()]
        .map(|end| path.with_extension(end))
        .into_iter()
        .find(|path| path.is_file())
}

/// `bytes` is the content of the file at `path`.
pub(crate) fn read_shapefile(bytes: &[u8], path: &Path, mut reading: Reading) -> Result<Layer> {
    reading.take(bytes.len())?;
    let mut companion = |extension| {
        let Some(path) = beside(path, extension) else { return Ok(None) };
        reading.take(path.metadata().map_or(0, |metadata| metadata.len() as usize))?;
        read_file(path, reading.control).map(Some)
    };
    let (index, prj, dbf, cpg) = (companion("shx")?, companion("prj")?, companion("dbf")?, companion("cpg")?);
    let crs = prj.filter(|prj| !prj.trim_ascii().is_empty()).map(|prj| Crs::parse(&decode(&prj)?));
    let crs = crs.transpose().map_err(|error| error.within("its .prj"))?;
    let table = dbf.as_deref().map(|dbf| Table::new(dbf, cpg.as_deref())).transpose()?;
    let columns = table.as_ref().map_or_else(Vec::new, |table| reading.columns(&table.names));

    let mut layer = Layer::new(crs.map_or(Coordinates::Unstated, |crs| Coordinates::Stated(crs.into())));
    layer.note_fields(table.as_ref().map_or(&[], |table| &table.names));
    let records = records(bytes, index.as_deref(), &mut reading)?;
    if let Some(count) = table.as_ref().map(Table::len).filter(|&count| count != records.len() && !columns.is_empty()) {
        return Err(Error::new(format!("it has {} shapes, but its .dbf has {count} records", records.len())));
    }
    for (place, record) in records.into_iter().enumerate() {
        if table.as_ref().is_some_and(|table| table.is_deleted(place)) {
            continue;
        }
        let shapes = shapes(record, &mut reading).map_err(|error| error.within(format!("shape {}", place + 1)))?;
        let value = columns.iter().find_map(|&column| table.as_ref()?.value(place, column));
        layer.push(Feature { shapes, number: layer.features.len() + 1, value }, &mut reading)?;
    }
    Ok(layer)
}

fn damaged() -> Error {
    Error::new("the shapefile is cut off or damaged; copy it again, or save it anew from a GIS")
}

/// A length or an offset, which the format counts in words of two bytes.
fn words(bytes: &[u8], offset: usize) -> Option<usize> {
    (u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?) as usize).checked_mul(2)
}

fn count(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

/// The content of each record. An edited file may have gaps, or be out of order, which only its index tells.
fn records<'a>(bytes: &'a [u8], index: Option<&[u8]>, reading: &mut Reading) -> Result<Vec<&'a [u8]>> {
    let record = |offset: usize| bytes.get(offset.checked_add(8)?..)?.get(..words(bytes, offset + 4)?);
    let end = words(bytes, 24).filter(|end| (HEADER..=bytes.len()).contains(end)).ok_or_else(damaged)?;
    if let Some(index) = index {
        let entries = words(index, 24).and_then(|end| index.get(HEADER..end)).ok_or_else(damaged)?.as_chunks::<8>().0;
        reading.take(entries.len() * size_of::<&[u8]>())?;
        let records: Option<Vec<_>> = entries.iter().map(|entry| record(words(entry, 0)?)).collect();
        let fit =
            |records: &Vec<&[u8]>| records.iter().map(|record| record.len() as u64).sum::<u64>() <= bytes.len() as u64;
        return records.filter(fit).ok_or_else(damaged);
    }
    let (mut records, mut offset) = (Vec::new(), HEADER);
    while offset < end {
        reading.take(2 * size_of::<&[u8]>())?;
        let content = record(offset).ok_or_else(damaged)?;
        records.push(content);
        offset += 8 + content.len();
    }
    Ok(records)
}

/// Heights and measures come after a record's points, and are left there.
fn shapes(record: &[u8], reading: &mut Reading) -> Result<Vec<Shape>> {
    reading.take(record.len())?;
    let shapes: Option<Vec<Shape>> = match count(record, 0).ok_or_else(damaged)? {
        0 => Some(Vec::new()),
        1 | 11 | 21 => points(record, 4, 1).map(|points| vec![Shape::Point(points[0])]),
        8 | 18 | 28 => {
            reading.take(2 * record.len())?;
            let points = count(record, 36).and_then(|length| points(record, 40, length));
            points.map(|points| points.into_iter().map(Shape::Point).collect())
        }
        3 | 13 | 23 => parts(record).map(|parts| parts.into_iter().map(Shape::Line).collect()),
        5 | 15 | 25 => parts(record).map(polygons),
        31 => {
            return Err(Error::new(
                "a multipatch is not supported; convert it with: ogr2ogr -nlt POLYGON OUT.shp IN.shp",
            ));
        }
        _ => None,
    };
    let shapes = shapes.ok_or_else(damaged)?;
    shapes.iter().try_for_each(|_| reading.take_points(0))?;
    Ok(shapes)
}

fn points(record: &[u8], offset: usize, length: usize) -> Option<Vec<Point>> {
    let numbers = record.get(offset..)?.as_chunks::<8>().0.as_chunks::<2>().0.get(..length)?;
    let mut points = Vec::with_capacity(length);
    for &[x, y] in numbers {
        points.push(position(f64::from_le_bytes(x), f64::from_le_bytes(y))?);
    }
    Some(points)
}

/// The parts that have points.
fn parts(record: &[u8]) -> Option<Vec<Vec<Point>>> {
    let (parts, length) = (count(record, 36)?, count(record, 40)?);
    let (starts, rest) = record[44..].split_at_checked(parts.checked_mul(4)?)?;
    let start = |part: usize| count(starts, 4 * part).unwrap_or(length);
    let filled = (0..parts).filter(|&part| start(part) != start(part + 1));
    filled.map(|part| points(rest, start(part).checked_mul(16)?, start(part + 1).checked_sub(start(part))?)).collect()
}

/// A clockwise ring is an outer one. Any other is a hole in the smallest that holds it, or else an outer ring too.
fn polygons(rings: Vec<Vec<Point>>) -> Vec<Shape> {
    let turning =
        |ring: &[Point]| edges(ring).map(|(from, to)| (to.x - from.x) * (to.y + from.y - 2.0 * ring[0].y)).sum::<f64>();
    let bounds = |ring: &[Point]| Bounds::of(ring.iter().copied());
    let (mut outers, holes): (Vec<_>, Vec<_>) = rings.into_iter().partition(|ring| turning(ring) > 0.0);
    outers.sort_by_cached_key(|ring| turning(ring).to_bits());
    let mut polygons = Vec::from_iter(outers.into_iter().map(|ring| (bounds(&ring), vec![ring])));
    let mut strays = Vec::new();
    for hole in holes {
        let (extent, is_alone) = (bounds(&hole), polygons.len() == 1);
        // A hole may touch its outer ring at a vertex.
        let is_in = |outer: &[Point]| is_alone || hole.iter().take(3).any(|&point| encloses(outer, point));
        match polygons.iter_mut().find(|(bounds, rings)| bounds.holds(extent) && is_in(&rings[0])) {
            Some((_, rings)) => rings.push(hole),
            None => strays.push(vec![hole]),
        }
    }
    polygons.into_iter().map(|(_, rings)| rings).chain(strays).map(Shape::Polygon).collect()
}
