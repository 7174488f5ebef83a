//! The table of EPSG's and ESRI's codes, which `data/make_tables.py` writes.

use super::datums::Datum;
use super::terms;

const TABLE: &str = include_str!("../../../data/systems.txt");

/// EPSG's codes lie below this one, and ESRI's from it up.
pub(super) const FIRST_OF_ESRI: u32 = 32768;

/// Codes whose WKT of version 1 leaves out something that moves points by kilometres.
pub(super) const BEYOND_WKT1: [u32; 6] = [3973, 3974, 3975, 8044, 8045, 9311];

/// A CRS in the table.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    /// Its PROJ terms, but for the datum's.
    terms: &'static str,
    pub(super) datum: Datum,
}

impl Listed {
    pub(super) fn of(code: u32) -> Option<Self> {
        let at = memchr::memmem::find(TABLE.as_bytes(), format!(" {code}:").as_bytes())?;
        let (terms, _) = TABLE[..at].rsplit('\n').next()?.split_once('|')?;
        let base = TABLE[at..].split([':', ' ', '\r', '\n']).nth(2)?.parse().ok()?;
        Some(Self { terms, datum: Datum::of_base(base)? })
    }

    pub(super) fn is_geographic(self) -> bool {
        terms::value(self.terms, "proj") == Some("longlat")
    }

    /// The size of its unit: in degrees if it is geographic, and else in metres.
    pub(super) fn unit(self) -> Option<f64> {
        match terms::value(self.terms, "to_degree") {
            Some(size) => size.parse().ok(),
            None if self.is_geographic() => Some(1.0),
            None => terms::unit(self.terms),
        }
    }

    pub(super) fn definition(self) -> String {
        format!("{} {}", terms::without(self.terms, &["to_degree"]), self.datum.terms())
    }
}

/// The code of a UTM zone on the datum of this geographic CRS.
pub(super) fn utm(geographic: u32, zone: u32, south: bool) -> Option<u32> {
    let (base, zones) = match (geographic, south) {
        (4326, false) => (32600, 1..=60),
        (4326, true) => (32700, 1..=60),
        (4269, false) => (26900, 1..=23),
        (4267, false) => (26700, 1..=22),
        (4258, false) => (25800, 28..=37),
        (4283, true) => (28300, 48..=58),
        _ => return None,
    };
    zones.contains(&zone).then(|| base + zone)
}
