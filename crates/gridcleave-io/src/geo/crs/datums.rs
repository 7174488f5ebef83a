//! Datums that WKT gives by name alone.

use super::epsg;
use super::wkt::plain;

/// The EPSG code of a geographic CRS, and the names of its datum: ESRI's without `D_`, GDAL's and EPSG's.
#[rustfmt::skip]
const NAMED: &[(u16, &[&str])] = &[
    (4326, &["WGS_1984", "WGS84", "World Geodetic System 1984"]),
    (4269, &["North_American_Datum_1983", "North_American_1983", "NAD83"]),
    (4267, &["North_American_Datum_1927", "North_American_1927", "NAD27"]),
    (4258, &["European_Terrestrial_Reference_System_1989", "ETRS_1989", "ETRS89"]),
    (4283, &["Geocentric_Datum_of_Australia_1994", "GDA_1994"]),
    (4277, &["OSGB_1936", "Ordnance Survey of Great Britain 1936", "OSGB36"]),
    (4230, &["European_Datum_1950", "European_1950"]),
    (4289, &["Amersfoort"]),
    (4314, &["Deutsches_Hauptdreiecksnetz"]),
    (4149, &["CH1903"]),
    (4150, &["CH1903plus"]),
    (4275, &["Nouvelle_Triangulation_Francaise", "NTF", "Nouvelle Triangulation Francaise (Paris)", "NTF_Paris"]),
    (4313, &["Reseau_National_Belge_1972", "Belge_1972"]),
    (4312, &["Militar_Geographische_Institut", "Militar_Geographische_Institute", "MGI"]),
    (4265, &["Monte_Mario"]),
    (4299, &["TM65"]),
    (4300, &["Geodetic_Datum_of_1965", "TM75"]),
    (4156, &["System_of_the_Unified_Trigonometrical_Cadastral_Network", "S_JTSK"]),
    (4237, &["Hungarian_Datum_1972", "Hungarian_1972"]),
    (4121, &["Greek_Geodetic_Reference_System_1987", "GGRS_1987"]),
    (4141, &["Israel_1993", "Israel"]),
    (4284, &["Pulkovo_1942"]),
    (4301, &["Tokyo"]),
    (4272, &["New_Zealand_Geodetic_Datum_1949", "New_Zealand_1949"]),
    (4202, &["Australian_Geodetic_Datum_1966", "Australian_1966"]),
    (4203, &["Australian_Geodetic_Datum_1984", "Australian_1984"]),
    (4618, &["South_American_Datum_1969", "South_American_1969"]),
    (4756, &["Vietnam_2000"]),
    (4322, &["World Geodetic System 1972", "WGS_1972"]),
];

/// The EPSG code of the geographic CRS on the datum of this name.
pub(super) fn code_of(name: &str) -> Option<u16> {
    let name = plain(&name.strip_prefix("D_").unwrap_or(name).replace('+', "plus"));
    let name = name.strip_suffix("ensemble").unwrap_or(&name);
    NAMED.iter().find(|(_, names)| names.iter().any(|known| plain(known) == name)).map(|&(code, _)| code)
}

/// The name to write for a datum that PROJ calls so.
pub(super) fn name_of(proj: &str) -> Option<&'static str> {
    NAMED.iter().map(|(_, names)| names).find(|names| names.contains(&proj)).map(|names| names[0])
}

/// The PROJ terms for the datum of the geographic CRS with this code.
pub(super) fn terms(code: u16) -> Option<String> {
    Some(epsg::definition(code)?.strip_prefix("+proj=longlat ")?.replace(" +no_defs", ""))
}

/// The PROJ terms for an ellipsoid. An inverse flattening of 0 is a sphere's.
pub(super) fn ellipsoid(major: f64, inverse_flattening: f64) -> String {
    if inverse_flattening == 0.0 { format!("+R={major}") } else { format!("+a={major} +rf={inverse_flattening}") }
}

/// The PROJ term for a shift to WGS 84.
pub(super) fn shift(numbers: &[f64]) -> String {
    format!("+towgs84={}", Vec::from_iter(numbers.iter().map(f64::to_string)).join(","))
}
