//! The table of datums, which `data/make_tables.py` writes.

use super::terms;
use super::wkt::plain;
use crate::geo::{Bounds, Point};

const TABLE: &str = include_str!("../../../data/datums.txt");

/// What PROJ strings call datums, and the code of a geographic CRS on each.
const IN_PROJ: [(&str, u32); 10] = [
    ("WGS84", 4326),
    ("NAD83", 4269),
    ("NAD27", 4267),
    ("OSGB36", 4277),
    ("potsdam", 4314),
    ("hermannskogel", 4312),
    ("ire65", 4299),
    ("nzgd49", 4272),
    ("GGRS87", 4121),
    ("carthage", 4223),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Datum {
    /// The code of the geographic CRS by which it goes.
    pub(super) base: u32,
    code: &'static str,
    /// The PROJ terms for its ellipsoid and its prime meridian.
    figure: &'static str,
    names: &'static str,
    shifts: &'static str,
}

impl Datum {
    fn parse(line: &'static str) -> Option<Self> {
        let [base, code, figure, names, shifts] = Vec::from_iter(line.split('|')).try_into().ok()?;
        Some(Self { base: base.parse().ok()?, code, figure, names, shifts })
    }

    fn all() -> impl Iterator<Item = Self> {
        TABLE.lines().filter_map(Self::parse)
    }

    pub(super) fn of_base(base: u32) -> Option<Self> {
        let at = memchr::memmem::find(TABLE.as_bytes(), format!("\n{base}|").as_bytes())?;
        Self::parse(TABLE[at + 1..].lines().next()?)
    }

    /// The datum with this code of its own.
    pub(super) fn of_code(code: u16) -> Option<Self> {
        Self::all().find(|datum| datum.code.parse() == Ok(code))
    }

    /// The datums that have this name, in any writer's spelling. Its owner comes first, and then the best known.
    pub(super) fn named(name: &str) -> impl Iterator<Item = Self> {
        let spelt = |name: &str| plain(&name.replace('+', "plus"));
        let name = spelt(name.strip_prefix("D_").unwrap_or(name));
        let name = name.strip_suffix("ensemble").unwrap_or(&name);
        let place = |datum: Self| Some((datum.names.split(';').position(|known| spelt(known) == name)?, datum));
        let mut found = Vec::from_iter(Self::all().filter_map(place));
        found.sort_by_key(|&(place, datum)| (place > 0, IN_PROJ.iter().all(|&(_, base)| base != datum.base)));
        found.into_iter().map(|(_, datum)| datum)
    }

    /// The datum that a definition names.
    pub(super) fn of(definition: &str) -> Option<Self> {
        let in_proj = || Some(IN_PROJ.iter().find(|(name, _)| terms::value(definition, "datum") == Some(name))?.1);
        Self::of_base(terms::value(definition, "base").and_then(|base| base.parse().ok()).or_else(in_proj)?)
    }

    /// Its name as WKT of version 1 has it.
    pub(super) fn name(self) -> String {
        let own = if self.base == 4326 { "WGS 1984" } else { self.names.split(';').next().unwrap_or_default() };
        let words = own.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '+');
        Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
    }

    /// The terms that state it. `+base` is ours, for the datums that PROJ strings have no name for.
    pub(super) fn terms(self) -> String {
        if self.figure.contains("+datum") { self.figure.into() } else { format!("{} +base={}", self.figure, self.base) }
    }

    /// Each shift to WGS 84 as `+towgs84` takes it, and where it holds. The best comes first.
    pub(super) fn shifts(self) -> impl Iterator<Item = (Bounds, &'static str)> {
        self.shifts.split(';').filter_map(|shift| {
            let (area, numbers) = shift.rsplit_once(' ')?;
            let mut sides = area.split(' ').map(|side| side.parse().ok());
            let mut corner = || Some(Point::new(sides.next()??, sides.next()??));
            Some((Bounds { low: corner()?, high: corner()? }, numbers))
        })
    }
}

/// The PROJ terms for an ellipsoid. An inverse flattening of 0 is a sphere's.
pub(super) fn ellipsoid(major: f64, inverse_flattening: f64) -> String {
    if inverse_flattening == 0.0 { format!("+R={major}") } else { format!("+a={major} +rf={inverse_flattening}") }
}

/// The PROJ term for a shift to WGS 84.
pub(super) fn shift(numbers: &[f64]) -> String {
    format!("+towgs84={}", Vec::from_iter(numbers.iter().map(f64::to_string)).join(","))
}
