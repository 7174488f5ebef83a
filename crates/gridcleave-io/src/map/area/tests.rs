use gridcleave::{Cell, Control, Mask};

use super::{Area, Scope};
use crate::geo::Georef;
use crate::map::Map;
use crate::support::Result;

fn utm() -> Georef {
    Georef::new(4, 6, [500_000.0, 30.0, 0.0, 120.0, 0.0, -30.0]).unwrap().with_epsg(32632).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn region(text: &str, georef: Option<&Georef>) -> Result<Mask> {
    let map = georef.into_iter().try_fold(Map::blank(4, 6), |map, georef| map.with_georef(georef.clone()))?;
    Scope::new(&map, &Control::default()).mask(&Area::geojson(text, None), None)
}

/// The cells of one geometry on a map without georeferencing, a row to a word.
fn drawn(kind: &str, coordinates: &str) -> String {
    let mask = region(&format!(r#"{{"type": "{kind}", "coordinates": {coordinates}}}"#), None).unwrap();
    let symbols: Vec<char> = mask.to_bools().into_iter().map(|set| if set { '#' } else { '.' }).collect();
    symbols.chunks(6).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

#[test]
fn shapes_cover_their_cells() {
    assert_eq!(drawn("MultiPoint", "[[0.5, 0.5, 99], [6, 4]]"), "#..... ...... ...... .....#");
    assert_eq!(drawn("LineString", "[[0.5, 0.5], [5.5, 2.5]]"), "##.... .####. ....## ......");
    assert_eq!(drawn("LineString", "[[-1e15, 1.5], [1e15, 1.5]]"), "...... ###### ...... ......");
    let holed = "[[[-9, -9], [4, -9], [4, 3], [-9, 3], [-9, -9]], [[1, 1], [3, 1], [3, 2], [1, 2], [1, 1]]]";
    assert_eq!(drawn("Polygon", holed), "####.. #..#.. ####.. ......");
    assert_eq!(drawn("MultiPolygon", &format!("[{holed}, {holed}]")), drawn("Polygon", holed));
    assert_eq!(drawn("Polygon", "[[[2.1, 1.1], [2.2, 1.1], [2.2, 1.2], [2.1, 1.1]]]"), "...... ..#... ...... ......");
}

#[test]
fn geojson_is_lonlat_unless_it_cannot_be_or_says_otherwise() {
    let crs = |name: &str| format!(r#""crs": {{"type": "name", "properties": {{"name": "{name}"}}}},"#);
    let point = |crs: &str, position: &str| {
        region(&format!(r#"{{"type": "Point", {crs} "coordinates": [{position}]}}"#), Some(&utm()))
    };
    let spellings = [
        point("", "9.0004, 0.0001"),
        point("", "500045, 11"),
        point(&crs("urn:ogc:def:crs:OGC:1.3:CRS84"), "9.0004, 0.0001"),
        point(&crs("urn:ogc:def:crs:EPSG::32632"), "500045, 11"),
        point(&crs("EPSG:3857"), "1001920, 11"),
    ];
    for mask in spellings {
        assert_eq!(mask.unwrap().cells().collect::<Vec<_>>(), [Cell::new(3, 1)]);
    }
    assert_refused(point("", "10, 0"), "outside the map, which spans longitude");
    assert_refused(point(&crs("local"), "1, 1"), "ogr2ogr");
}

#[test]
fn bad_geojson_is_refused_with_its_place() {
    let feature = r#"{"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null},
        {"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, "2"]}}]}"#;
    assert_refused(region(feature, None), "features[1]: a position must be two numbers");
    assert_refused(region(&feature[..90], None), "line 2");
    assert_refused(
        region(r#"{"type": "LineString", "coordinates": [[9, 9], [20, 9]]}"#, None),
        "every shape is outside",
    );
    assert_refused(
        region(&r#"{"type": "GeometryCollection", "geometries": ["#.repeat(100_000), None),
        "nested too deeply",
    );
}

#[test]
fn garbled_geojson_gives_an_error_or_a_region() {
    let good = r#"{"type":"GeometryCollection","geometries":[{"type":"LineString","coordinates":[[9.0001,0.0002],[9.1,1e-3]]},
        {"type":"MultiPolygon","coordinates":[[[[9.0,0.0],[9.001,0.001],[9.001,0.0],[9.0,0.0]]]]},{"type":"Point","coordinates":[9.001,0.001]}]}"#;
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(3), 0);
    for round in 0..6000 {
        let mut text = good.to_owned();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..text.len());
            text.replace_range(
                place..=place,
                rng.choice(["", "9", "0", "-1", "e90", "e-300", "[", "]", "[]", ","]).unwrap(),
            );
        }
        accepted += usize::from(region(&text, [None, Some(utm())][round % 2].as_ref()).is_ok());
    }
    assert!((50..5000).contains(&accepted), "{accepted}");
}
