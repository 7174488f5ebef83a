//! An OGC GeoPackage 1.3, with a layer for each kind of feature, in the map's own CRS.

use std::io::Write;

use rusqlite::types::Value;
use rusqlite::{Connection, params, params_from_iter};

use crate::geo::{Georef, Point};
use crate::output::Failure;
use crate::output::facts::{Fact, Facts};

const SCHEMA: &str = "
    PRAGMA application_id = 0x47504B47;
    PRAGMA user_version = 10300;
    PRAGMA journal_mode = OFF;
    BEGIN;
    CREATE TABLE gpkg_spatial_ref_sys (
        srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
        organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
    CREATE TABLE gpkg_contents (
        table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
        description TEXT DEFAULT '', last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
        min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
    CREATE TABLE gpkg_geometry_columns (
        table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name), column_name TEXT NOT NULL,
        geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id),
        z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
    INSERT INTO gpkg_spatial_ref_sys VALUES
        ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
        ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL);";

/// The id of a CRS that has no EPSG code.
const OWN_CRS: i32 = 100_000;

/// The types of geometry, with their codes in well-known binary.
#[derive(Clone, Copy, Debug)]
pub(super) enum Type {
    Point = 1,
    LineString = 2,
    Polygon = 3,
    MultiLineString = 5,
    MultiPolygon = 6,
}

/// The least x, the greatest x, the least y and the greatest y.
type Envelope = [f64; 4];

const NOWHERE: Envelope = [f64::INFINITY, f64::NEG_INFINITY, f64::INFINITY, f64::NEG_INFINITY];

fn widen(one: Envelope, other: Envelope) -> Envelope {
    [one[0].min(other[0]), one[1].max(other[1]), one[2].min(other[2]), one[3].max(other[3])]
}

/// A geometry in well-known binary, after room for a GeoPackage's header.
struct Blob {
    bytes: Vec<u8>,
    envelope: Envelope,
}

impl Blob {
    const HEADER: usize = 8 + size_of::<Envelope>();

    fn new() -> Self {
        Self { bytes: vec![0; Self::HEADER], envelope: NOWHERE }
    }

    fn begin(&mut self, of: Type) -> &mut Self {
        self.bytes.push(1);
        self.bytes.extend((of as u32).to_le_bytes());
        self
    }

    fn point(&mut self, &Point { x, y }: &Point) {
        self.bytes.extend([x, y].into_iter().flat_map(f64::to_le_bytes));
        self.envelope = widen(self.envelope, [x, x, y, y]);
    }

    /// The number of the items, and then each.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let start = self.bytes.len();
        self.bytes.extend([0; 4]);
        let count = items.into_iter().map(|item| write(self, item)).count() as u32;
        self.bytes[start..][..4].copy_from_slice(&count.to_le_bytes());
    }

    fn finish(mut self, crs: i32) -> Vec<u8> {
        // Version 1, little-endian, with an envelope of x and y.
        let header = [b'G', b'P', 0, 0b11].into_iter().chain(crs.to_le_bytes());
        self.bytes.splice(..Self::HEADER, header.chain(self.envelope.into_iter().flat_map(f64::to_le_bytes)));
        self.bytes
    }
}

struct Layer {
    name: &'static str,
    columns: Vec<String>,
    extent: Envelope,
}

pub(super) struct Geopackage {
    database: Connection,
    crs: i32,
    layers: Vec<Layer>,
    /// About how much memory it holds.
    pub(super) bytes: usize,
}

impl Geopackage {
    pub(super) fn new(georef: Option<&Georef>) -> Result<Self, Failure> {
        let database = Connection::open_in_memory()?;
        database.execute_batch(SCHEMA)?;
        let declare = |georef: &Georef| {
            let (wkt, code) = (georef.system().and_then(|crs| crs.to_wkt()), georef.epsg());
            let (authority, id) = match (code, &wkt) {
                (Some(code), _) => ("EPSG", code as i32),
                (None, Some(_)) => ("NONE", OWN_CRS),
                (None, None) => return Ok(-1),
            };
            let wkt = wkt.as_deref().unwrap_or("undefined");
            let row = params![wkt.split('"').nth(1).unwrap_or("unnamed"), id, authority, wkt];
            database
                .execute("INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)", row)
                .map(|_| id)
        };
        // Every GeoPackage must define WGS 84.
        declare(&Georef::identity(1, 1).with_epsg(4326)?)?;
        let crs = georef.map_or(Ok(-1), declare)?;
        Ok(Self { database, crs, layers: Vec::new(), bytes: 0 })
    }

    pub(super) fn point(&mut self, facts: Facts, point: Point) -> Result<(), Failure> {
        let mut blob = Blob::new();
        blob.begin(Type::Point).point(&point);
        self.insert(facts, Some((Type::Point, blob)))
    }

    /// All lines of a layer have one type, so those of a map on which a line may come in parts are all `MultiLineString`.
    pub(super) fn lines(&mut self, facts: Facts, parts: &[Vec<Point>], may_part: bool) -> Result<(), Failure> {
        let line = |blob: &mut Blob, points: &Vec<Point>| blob.begin(Type::LineString).list(points, Blob::point);
        let mut blob = Blob::new();
        if may_part {
            blob.begin(Type::MultiLineString).list(parts, line);
        } else {
            line(&mut blob, &parts[0]);
        }
        self.insert(facts, Some((if may_part { Type::MultiLineString } else { Type::LineString }, blob)))
    }

    pub(super) fn polygons(
        &mut self,
        facts: Facts,
        polygons: impl Iterator<Item = impl Iterator<Item = Vec<Point>>>,
    ) -> Result<(), Failure> {
        let mut blob = Blob::new();
        blob.begin(Type::MultiPolygon).list(polygons, |blob, rings| {
            blob.begin(Type::Polygon).list(rings, |blob, ring| blob.list(&ring, Blob::point));
        });
        self.insert(facts, Some((Type::MultiPolygon, blob)))
    }

    /// A row of a table that has no geometry.
    pub(super) fn row(&mut self, facts: Facts) -> Result<(), Failure> {
        self.insert(facts, None)
    }

    /// The place of the layer of this name, which is made if need be. Its name is ours, and never a user's text.
    fn layer(&mut self, name: &'static str, geometry: Option<Type>) -> Result<usize, Failure> {
        if let Some(place) = self.layers.iter().position(|layer| layer.name == name) {
            return Ok(place);
        }
        let of = geometry.map(|of| format!("{of:?}").to_uppercase());
        let column = of.as_ref().map(|of| format!(", geom {of}")).unwrap_or_default();
        let create = format!(r#"CREATE TABLE "{name}" (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL{column})"#);
        self.database.execute(&create, [])?;
        let (holds, crs) = if of.is_some() { ("features", Some(self.crs)) } else { ("attributes", None) };
        let list = "INSERT INTO gpkg_contents (table_name, data_type, identifier, srs_id) VALUES (?1, ?2, ?1, ?3)";
        self.database.execute(list, params![name, holds, crs])?;
        if let Some(of) = of {
            self.database.execute(
                "INSERT INTO gpkg_geometry_columns VALUES (?1, 'geom', ?2, ?3, 0, 0)",
                params![name, of, crs],
            )?;
        }
        self.layers.push(Layer { name, columns: Vec::new(), extent: NOWHERE });
        Ok(self.layers.len() - 1)
    }

    fn insert(&mut self, facts: Facts, geometry: Option<(Type, Blob)>) -> Result<(), Failure> {
        let place = self.layer(facts.kind, geometry.as_ref().map(|&(of, _)| of))?;
        let (layer, mut names, mut values) = (&mut self.layers[place], Vec::new(), Vec::new());
        for (name, fact) in facts.fields {
            let (of, value): (_, Value) = match fact {
                Fact::Integer(integer) => ("INTEGER", integer.into()),
                Fact::Real(real) => ("REAL", real.into()),
                Fact::Text(text) => ("TEXT", text.into()),
            };
            if !layer.columns.iter().any(|known| *known == name) {
                self.database.execute(&format!(r#"ALTER TABLE "{}" ADD "{name}" {of}"#, layer.name), [])?;
                layer.columns.push(name.to_string());
            }
            names.push(format!(r#""{name}""#));
            values.push(value);
        }
        if let Some((_, blob)) = geometry {
            layer.extent = widen(layer.extent, blob.envelope);
            self.bytes += blob.bytes.len();
            names.push("geom".to_owned());
            values.push(blob.finish(self.crs).into());
        }
        self.bytes += 8 * values.len();
        let marks = vec!["?"; names.len()].join(",");
        let insert = format!(r#"INSERT INTO "{}" ({}) VALUES ({marks})"#, layer.name, names.join(","));
        self.database.prepare_cached(&insert)?.execute(params_from_iter(values))?;
        Ok(())
    }

    /// A GIS refuses a file with no layer, so one with no feature gets an empty layer of this kind and type.
    pub(super) fn close(mut self, (kind, of): (&'static str, Type), out: &mut dyn Write) -> Result<(), Failure> {
        if self.layers.is_empty() {
            self.layer(kind, Some(of))?;
        }
        let bound = "UPDATE gpkg_contents SET min_x = ?2, max_x = ?3, min_y = ?4, max_y = ?5 WHERE table_name = ?1";
        for &Layer { name, extent: [west, east, south, north], .. } in
            self.layers.iter().filter(|layer| layer.extent != NOWHERE)
        {
            self.database.execute(bound, params![name, west, east, south, north])?;
        }
        self.database.execute_batch("COMMIT")?;
        Ok(out.write_all(&self.database.serialize(rusqlite::MAIN_DB)?)?)
    }
}
