//! What a file notes about a band. GDAL keeps such notes in XML: within a GeoTIFF, or beside any raster as `.aux.xml`.

use super::xml;
use crate::support::Result;
use crate::support::text::parse_number;

/// A foot, in metres. The US survey foot differs by two parts in a million.
pub(super) const FOOT: f64 = 0.3048;

/// The notes on one band, and on its file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Metadata {
    pub(crate) nodata: Option<String>,
    /// A value for each band. A cell that has them all is nodata.
    pub(crate) nodata_values: Option<String>,
    /// A value is the stored number times the scale, plus the offset.
    pub(crate) scale: Option<f64>,
    pub(crate) offset: Option<f64>,
    /// The metres in one unit of the values, where that is a length.
    pub(crate) unit: Option<f64>,
    pub(crate) crs: Option<String>,
    /// GDAL's six numbers.
    pub(crate) transform: Option<String>,
    pub(crate) has_control_points: bool,
    /// Whether the reader has seen that no number is as low as a void.
    pub(super) is_without_voids: bool,
}

impl Metadata {
    /// `band` is counted from 1.
    pub(crate) fn parse(text: &str, band: usize) -> Result<Self> {
        let (mut notes, band, sample) = (Self::default(), band.to_string(), (band - 1).to_string());
        xml::walk(text, |outer, element| {
            let has = |element: &xml::Element, name, value: &str| element.attribute(name).as_deref() == Some(value);
            let in_band =
                matches!(outer, [_, parent] if parent.name() == "PAMRasterBand" && has(parent, "band", &band));
            let role =
                element.attribute("role").filter(|_| element.name() == "Item" && has(element, "sample", &sample));
            let text = Some(element.text()).filter(|text| !text.is_empty());
            match (element.name(), in_band, role.as_deref()) {
                ("NoDataValue", true, _) => notes.nodata = text.map(String::from),
                ("Scale", true, _) | (.., Some("scale")) => notes.scale = text.and_then(parse_number),
                ("Offset", true, _) | (.., Some("offset")) => notes.offset = text.and_then(parse_number),
                ("UnitType", true, _) | (.., Some("unittype")) => notes.unit = text.and_then(metres_in),
                ("Item" | "MDI", ..)
                    if has(element, "name", "NODATA_VALUES") || has(element, "key", "NODATA_VALUES") =>
                {
                    notes.nodata_values = text.map(String::from);
                }
                ("SRS", ..) if outer.len() == 1 => notes.crs = text.map(String::from),
                ("GeoTransform", ..) if outer.len() == 1 => notes.transform = text.map(String::from),
                ("GCP" | "SourceGCPs", ..) => notes.has_control_points = true,
                _ => {}
            }
            Ok(())
        })?;
        Ok(notes)
    }

    /// These notes on the values, with those from beside the file in their place.
    pub(super) fn under(self, beside: &Self) -> Self {
        Self {
            scale: beside.scale.or(self.scale),
            offset: beside.offset.or(self.offset),
            unit: beside.unit.or(self.unit),
            has_control_points: self.has_control_points || beside.has_control_points,
            ..self
        }
    }
}

/// The size of a unit of length, by its name.
pub(crate) fn metres_in(unit: &str) -> Option<f64> {
    let unit = Some(unit.to_ascii_lowercase()).filter(|unit| !unit.contains(['/', '-', '^', '2']))?;
    unit.split(|letter: char| !letter.is_ascii_alphabetic()).find_map(|word| match word.trim_end_matches('s') {
        "ft" | "ftu" | "foot" | "feet" => Some(FOOT),
        "m" | "metre" | "meter" => Some(1.0),
        "dm" | "decimetre" | "decimeter" => Some(0.1),
        "cm" | "centimetre" | "centimeter" => Some(0.01),
        "mm" | "millimetre" | "millimeter" => Some(0.001),
        "km" | "kilometre" | "kilometer" => Some(1000.0),
        _ => None,
    })
}
