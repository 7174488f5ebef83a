use std::ops::Range;

use gridcleave::{Cell, Control, Mask, Region};

use super::frame::Frame;
use super::growth::grow;
use super::part::Growth;
use super::{Area, Scope};
use crate::geo::Georef;
use crate::map::{Map, SiteList, Sites};
use crate::support::{Result, Warnings};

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
    assert_refused(region(feature, None), "features[1]: not valid GeoJSON: invalid type: string \"2\"");
    assert_refused(region(&feature[..90], None), "line 2");
    assert_refused(
        region(r#"{"type": "LineString", "coordinates": [[9, 9], [20, 9]]}"#, None),
        "every shape is outside",
    );
    assert_refused(
        region(&(r#"{"type": "GeometryCollection", "geometries": ["#.repeat(100_000) + &"]}".repeat(100_000)), None),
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

#[test]
fn small_regions_grow_as_masks_do() {
    let (map, control, mut rng) = (Map::blank(23, 31), Control::default(), fastrand::Rng::with_seed(2));
    for _ in 0..200 {
        let (points, margin) =
            (Vec::from_iter((0..rng.usize(1..30)).map(|_| [rng.usize(..31), rng.usize(..23)])), rng.usize(..9));
        let region = Region::from_iter(points.iter().map(|&[col, row]| Cell::new(row, col)));
        let grown = grow(region, Growth::Cells(margin), Frame::of(&map), None, &control).unwrap();
        let is_near =
            |cell: Cell| points.iter().any(|&[col, row]| cell.row.abs_diff(row).max(cell.col.abs_diff(col)) <= margin);
        assert!(grown.cells().eq(Mask::from_fn(23, 31, is_near).unwrap().cells()));
    }
}

fn window(part: &str, georef: &Georef) -> Result<[Range<usize>; 2]> {
    let (rows, cols) = (georef.rows(), georef.cols());
    let window = Area::from(part).window(rows, cols, Some(georef), &Control::default(), &mut Warnings::default())?;
    Ok([window.rows, window.cols])
}

#[test]
fn a_window_is_a_bounding_box_on_a_file_of_any_size() {
    let huge = Georef::of_file(100_000, 200_000, [0.0, 10.0, 0.0, 1e6, 0.0, -10.0]).unwrap().with_epsg(32632).unwrap();
    for (part, expected) in [
        ("99990,-5:200000,7", [99_990..100_000, 0..8]),
        ("xy:100,999000:300,999500", [50..100, 10..30]),
        ("xy:-50,999995:15,2000000+2", [0..3, 0..4]),
        ("500,500+25m", [498..503, 498..503]),
        ("border", [0..100_000, 0..200_000]),
    ] {
        assert_eq!(window(part, &huge).unwrap(), expected, "{part}");
    }
    assert_refused(window("value=1", &huge), "give a rectangle");
    assert_refused(window("xy:-9,0:-5,70", &huge), "outside the map");
}

#[test]
fn a_window_runs_east_round_the_globe() {
    let globe =
        |west, cols| Georef::new(18, cols, [west, 10.0, 0.0, 90.0, 0.0, -10.0]).unwrap().with_epsg(4326).unwrap();
    for (west, cols, from, to, expected) in [
        (-180.0, 36, 151, -151, 33..39),
        (-180.0, 36, 150, 210, 33..39),
        (-180.0, 36, -20, 20, 16..20),
        (-180.0, 36, 20, -20, 20..52),
        (-180.0, 36, -180, 180, 0..36),
        (-180.0, 36, 0, 360, 18..54),
        (-180.0, 36, 180, -170, 0..1),
        (0.0, 36, -20, 20, 34..38),
        (0.0, 36, 151, -151, 15..21),
        (-185.0, 37, 160, -160, 34..39),
    ] {
        assert_eq!(window(&format!("lonlat:{from},-10:{to},20"), &globe(west, cols)).unwrap(), [7..10, expected]);
    }
}

/// Each site as `name:cells`, and the warnings.
fn sites(sites: &Sites) -> Result<(String, String)> {
    let (map, control) = (Map::blank(4, 6).with_georef(utm())?, Control::default());
    let mut scope = Scope::new(&map, &control);
    let show = |(name, cells): &(String, Region)| {
        format!("{name}:{}", Vec::from_iter(cells.cells().map(|cell| cell.to_string())).join("+"))
    };
    Ok((
        Vec::from_iter(scope.sites(SiteList::sites(sites, &None))?.iter().map(show)).join(" "),
        scope.warnings.join("\n"),
    ))
}

#[test]
fn sites_come_from_every_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = |text: &str| {
        std::fs::write(folder.path().join("sites"), text).unwrap();
        Sites::file(folder.path().join("sites"))
    };
    let feature = |more: &str, x: u32| {
        format!(r#"{{"type": "Feature", {more} "geometry": {{"type": "Point", "coordinates": [{x}, 5]}}}}"#)
    };
    let members = [r#""id": 3, "properties": {"Name": "mill", "kind": 1},"#, r#""id": 7.0,"#, ""];
    let features = Vec::from_iter(members.iter().zip([500_005, 500_035, 500_065]).map(|(more, x)| feature(more, x)));
    let collection = format!(r#"{{"type": "FeatureCollection", "features": [{}]}}"#, features.join(","));
    for (text, expected) in [
        (collection.as_str(), "mill:3,0 7:3,1 3:3,2"),
        ("z,name,col,row\r\n0,\"a, b\",2,1\r\n\r\n0,,5,3\r\n", "a, b:1,2 2:3,5"),
        ("ID;X;Y;lon;lat\nk;500045,5;11;0;0\n", "k:3,1"),
        ("latitude,longitude\n0.0001,9.0004\n", "1:3,1"),
        ("0 0 0 0 0 10\n0 9 9 0 0 0\n0 0 0 0 0 0\n-2 0 0 0 0 -3\n", "-3:3,5 -2:3,0 9:1,1+1,2 10:0,5"),
    ] {
        assert_eq!(sites(&file(text)).unwrap().0, expected);
    }
    assert_eq!(
        sites(&Sites::geojson(&collection, Some("EPSG:32632"))).unwrap(),
        ("mill:3,0 7:3,1 3:3,2".into(), String::new())
    );
    let from_excel = folder.path().join("excel.csv");
    std::fs::write(&from_excel, b"name,col,row\r\nSt Mary\x92s\x85 \x8Aib\xE9,2,1\r\n").unwrap();
    assert_eq!(sites(&Sites::file(from_excel)).unwrap().0, "St Mary’s… Šibé:1,2");
    assert_refused(sites(&file(&collection).id("kind")), "site 2 has no value");
    assert_refused(sites(&file(&collection).id("title")), r#""Name""#);
    assert_refused(sites(&file("row,col\r\n1,1\r\n\r\n1.5,2\r\n")), "line 4: row must be a whole number");
    assert_eq!(sites(&file("name,row,col\na,1,1\nb,0,0\na,2,2\n")).unwrap().0, "a:1,1+2,2 b:0,0");
}

#[test]
fn a_site_that_misses_the_map_is_left_out() {
    let (found, warnings) =
        sites(&Sites::from_iter([("far", "9,9"), ("near", "1,1:1,2"), ("sea", "lonlat:0,0")])).unwrap();
    assert_eq!(found, "near:1,1+1,2");
    assert!(warnings.contains(r#""far" misses"#) && warnings.contains(r#""sea" misses"#), "{warnings}");
    assert_refused(sites(&Sites::from_iter([("far", "9,9")])), "every site misses");
    assert_refused(sites(&Sites::from_iter([("near", "1,1"), ("odd", "1;1")])), r#"the site "odd""#);
}

#[test]
fn many_small_sites_take_little_memory() {
    // A mask for each would take 2 GB.
    let (map, control) = (Map::blank(4000, 4000), Control::default().max_memory(4 << 20));
    let sites = Sites::from_iter((0..1000).map(|site| (site.to_string(), format!("{},70+5", 5 + 3 * site))));
    let found = Scope::new(&map, &control).sites(SiteList::sites(&sites, &None)).unwrap();
    assert!(found.len() == 1000 && found.iter().all(|(_, cells)| cells.cells().count() == 121));
}

#[test]
fn the_name_of_a_file_that_exists_wins() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["a@b=1.txt", "a", "c+2"].iter().for_each(|name| std::fs::write(path(name), "1").unwrap());
    for (part, file) in
        [("a@b=1.txt@value=1+3m", "a@b=1.txt"), ("a@b=1@2", "a"), ("c+2", "c+2"), ("d.tif@value>0+2", "d.tif")]
    {
        assert_eq!(Area::from(path(part).to_str().unwrap()).and("1,1").files(), [path(file)]);
    }
}
