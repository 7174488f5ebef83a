//! A CRS as people and `.prj` files give it: a code, WKT, a PROJ string, or the keywords of Arc/Info.

use super::datums::Datum;
use super::wkt::Node;
use super::{Crs, codes, read_wkt, terms, write_wkt};
use crate::support::text::quoted;
use crate::support::{Error, Result};

/// A GeoKey's text has a length of 16 bits.
const LONGEST: usize = 60_000;

impl Crs {
    /// WKT is taken even where its projection is not supported, since it still has a unit, and outputs carry it.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{FEFF}').trim_matches(|end: char| end.is_whitespace() || end == '\0');
        let refusal = |why: &str| Error::new(format!("{} {why}", quoted(text)));
        if let Some(code) = code(text) {
            return Self::of_code(code);
        }
        let wkt = match terms::value(text, "proj").filter(|_| !text.contains('[')) {
            Some(_) => write_wkt::write(&with_datum_spelled_out(text), 1.0)
                .ok_or_else(|| refusal("is not a supported PROJ string; check its terms, or give the CRS as WKT"))?,
            None => text.to_owned(),
        };
        let crs = Node::parse(&wkt).filter(|_| wkt.len() < LONGEST).and_then(|root| read_wkt::read(&root));
        match (crs, arc_info(text)) {
            (Some(Self { epsg: Some(code), .. }), _) | (None, Some(code)) => Self::of_code(code),
            (Some(crs), _) => Ok(crs),
            (None, None) => Err(refusal("is not a CRS that can be read; give EPSG:N, WKT or a PROJ string")),
        }
    }
}

/// The code in `EPSG:4326`, `ESRI:54009`, `+init=epsg:4326`, or an OGC URN or URL. Of a compound CRS, it is the first.
fn code(text: &str) -> Option<u32> {
    let text = text.to_ascii_uppercase();
    let text = terms::without(&text, &["NO_DEFS", "TYPE"]).replace(": +", ":");
    if text.contains(['[', ' ']) {
        return None;
    }
    let geographic = [("CRS84", 4326), ("CRS:84", 4326), ("WGS84", 4326), ("CRS83", 4269), ("CRS27", 4267)];
    if let Some((_, code)) = geographic.into_iter().find(|(name, _)| text.ends_with(name) && !text.contains('=')) {
        return Some(code);
    }
    let horizontal = text.split_once("EPSG").or(text.split_once("ESRI"))?.1.split([',', '+', '&']).next()?;
    match horizontal.rsplit([':', '/', '#']).next()?.parse().ok()? {
        900_913 | 102_100 | 102_113 => Some(3857),
        code => Some(code),
    }
}

/// Replaces a datum's name with the table's terms for it.
fn with_datum_spelled_out(definition: &str) -> String {
    match Datum::of(definition) {
        Some(datum) => format!("{} {}", terms::without(definition, &["datum", "base"]), datum.terms()),
        None => terms::without(definition, &[]),
    }
}

/// The code for an old `.prj` of lines such as `Projection UTM` and `Zone 12`.
fn arc_info(text: &str) -> Option<u32> {
    let text = text.to_ascii_uppercase();
    let field = |name: &str| {
        let mut lines = text.lines().map(str::split_whitespace);
        lines.find_map(|mut words| if words.next()? == name { words.next() } else { None })
    };
    let datum = Datum::named(field("DATUM").or(field("SPHEROID"))?).next()?.base;
    let shift = |name| field(name).map_or(Some(0.0), |shift| shift.parse::<f64>().ok());
    match (field("PROJECTION")?, field("UNITS"), shift("XSHIFT")?, shift("YSHIFT")?) {
        ("GEOGRAPHIC", None | Some("DD"), 0.0, 0.0) => Some(datum),
        ("UTM", None | Some("METERS"), 0.0, north @ (0.0 | 1e7)) => {
            let zone: i32 = field("ZONE")?.parse().ok()?;
            codes::utm(datum, zone.unsigned_abs(), zone < 0 || north > 0.0)
        }
        _ => None,
    }
}
