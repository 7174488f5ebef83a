use gridcleave::{Cell, Control, Mask};

use super::*;
use crate::support::Result;

fn utm() -> Georef {
    Georef::new(4, 6, [500_000.0, 30.0, 0.0, 120.0, 0.0, -30.0]).unwrap().with_epsg(32632).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn the_outer_edges_are_on_the_map_even_when_rotated() {
    for transform in [[0.1, 0.7, 0.0, 9.3, 0.0, -0.3], [100.0, 17.32, 5.0, 200.0, 10.0, -8.66]] {
        let georef = Georef::new(4, 6, transform).unwrap();
        for cell in Mask::from_fn(4, 6, |_| true).unwrap().cells() {
            assert_eq!(georef.cell_at(georef.centre(cell)).unwrap(), cell);
        }
        assert_eq!(georef.cell_at(georef.point(0.0, 0.0)).unwrap(), Cell::new(0, 0));
        assert_eq!(georef.cell_at(georef.point(4.0, 6.0)).unwrap(), Cell::new(3, 5));
        assert!(georef.cell_at(georef.point(-0.001, 1.0)).is_err());
    }
    assert_refused(utm().cell_at(Point::new(f64::NAN, 0.0)), "spans x 500000 to 500180 and y 0 to 120");
    assert_refused(Georef::new(1, 1, [0.0, 1.0, 1.0, 0.0, 1.0, 1.0]), "no finite size");
}

#[test]
fn lonlat_finds_its_cell_or_says_why_not() {
    assert_eq!(utm().cell_at_lonlat(Point::new(9.0004, 0.0001)).unwrap(), Cell::new(3, 1));
    assert_refused(utm().cell_at_lonlat(Point::new(0.0001, 9.0004)), "spans longitude 9 to 9.001618");
    assert_refused(Georef::identity(2, 2).cell_at_lonlat(Point::new(1.0, 1.0)), "xy:");
    let eastward = Georef::new(180, 360, [0.0, 1.0, 0.0, 90.0, 0.0, -1.0]).unwrap().with_epsg(4326).unwrap();
    assert_eq!(eastward.cell_at_lonlat(Point::new(-0.5, 0.5)).unwrap(), Cell::new(89, 359));
}

#[test]
fn a_datum_with_no_known_shift_is_refused_unless_that_cannot_matter() {
    let xian = |cell: f64| Georef::new(4, 6, [500_000.0, cell, 0.0, 4e6, 0.0, -cell]).unwrap().with_epsg(2383).unwrap();
    assert_refused(xian(30.0).cell_at_lonlat(Point::new(114.0001, 36.1)), "datum");
    assert!(xian(5000.0).projection().is_ok());
    assert!(Overlay::new(&xian(30.0), &Crs::of_code(4610).unwrap()).is_ok());
    assert!(Overlay::new(&xian(30.0), &Crs::lonlat()).is_err());
}

#[test]
fn steps_have_their_true_lengths() {
    let length = |georef: &Georef, from: (usize, usize), to: (usize, usize)| {
        georef.spacing().unwrap().length(&[from.into(), to.into()])
    };
    let sheared = Georef::new(2, 2, [0.0, 3.0, 3.0, 0.0, 0.0, -4.0]).unwrap();
    assert_eq!(
        [length(&sheared, (0, 0), (0, 1)), length(&sheared, (0, 0), (1, 0)), length(&sheared, (0, 1), (1, 0))],
        [3.0, 5.0, 4.0]
    );
    // The rows lie on whole degrees, from pole to pole. A quarter of WGS 84's meridian is 10,001,965.729 m.
    let globe = Georef::new(181, 2, [0.0, 1.0, 0.0, 90.5, 0.0, -1.0]).unwrap().with_epsg(4326).unwrap();
    let meridian: Vec<Cell> = (0..=90).map(|row| Cell::new(row, 0)).collect();
    assert!((globe.spacing().unwrap().length(&meridian) - 10_001_965.729).abs() < 1e-3);
    assert_refused(utm().with_epsg(4326).unwrap().spacing(), "latitude 105");
    assert_eq!([globe.unit(), utm().with_epsg(2263).unwrap().unit(), sheared.unit()], [Some("m"), Some("ft"), None]);
}

#[test]
fn another_grid_is_refused_with_both_shown() {
    let shifted = |metres: f64| Georef::new(4, 6, [500_000.0 + metres, 30.0, 0.0, 120.0, 0.0, -30.0]).unwrap();
    utm().check_same_grid(&shifted(1e-4)).unwrap();
    for words in ["its transform", "[500000.0, 30.0", "[500015.0, 30.0"] {
        assert_refused(utm().check_same_grid(&shifted(15.0)), words);
    }
    for words in ["its CRS", "EPSG:32632", "EPSG:32633"] {
        assert_refused(utm().check_same_grid(&utm().with_epsg(32633).unwrap()), words);
    }
    let user_defined = |projection| {
        let directory = [[1, 1, 0, 3], [2048, 0, 1, 4326], [3072, 0, 1, 32767], [3074, 0, 1, projection]].concat();
        shifted(0.0).with_geo_keys(GeoKeys { directory, doubles: Vec::new(), ascii: String::new() })
    };
    utm().check_same_grid(&user_defined(16032)).unwrap();
    assert_refused(utm().check_same_grid(&user_defined(16033)), "+zone=33");
}

#[test]
fn geo_keys_make_the_same_georef_again() {
    let mut keys = utm().geo_keys().unwrap();
    assert_eq!(Georef::new(4, 6, utm().transform()).unwrap().with_geo_keys(keys.clone()), utm());
    keys.directory[11] = 2;
    let pixel_is_point = utm().with_geo_keys(keys);
    assert_eq!(pixel_is_point.tags().tiepoints[3..5], [500_015.0, 105.0]);
    assert_eq!(pixel_is_point.tags().transform(), Some(utm().transform()));
}

#[test]
fn garbled_geo_keys_give_an_error_or_a_finite_position() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(5), 0);
    let numbers = [0.0, 1.0, -1.0, 45.0, 90.0, -90.0, 298.0, 6_378_137.0, 1e300, 1e-300, f64::NAN, f64::INFINITY];
    for _ in 0..3000 {
        let mut directory = vec![1, 1, 0, 99, 3075, 0, 1, rng.choice([1, 8, 9, 10, 11]).unwrap(), 2056, 0, 1, 7030];
        for key in [2057, 2058, 2059, 2061, 2062, 3078, 3079, 3080, 3081, 3082, 3092] {
            if rng.bool() {
                directory.extend([key, GeoTags::DOUBLES, rng.choice([0, 1, 1, 3, 7]).unwrap(), rng.u16(..13)]);
            }
        }
        let doubles = (0..12).map(|_| rng.choice(numbers).unwrap()).collect();
        let Ok(projection) = utm().with_geo_keys(GeoKeys { directory, doubles, ascii: String::new() }).projection()
        else {
            continue;
        };
        for point in [projection.to_lonlat(utm().point(0.0, 0.0)), projection.to_map(Point::new(9.0, 45.0))]
            .into_iter()
            .flatten()
        {
            assert!(point.x.is_finite() && point.y.is_finite());
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn a_crs_in_any_spelling_gets_its_code_or_is_carried_whole() {
    let geographic = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],
        PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
    let zone = |easting: u32, more: &str| {
        format!(
            r#"PROJCS["Zone",{geographic},PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",{easting}],
            PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]{more}]"#
        )
    };
    for (text, code) in [
        (geographic, Some(4326)),
        ("epsg:32632+5703", Some(32632)),
        ("+init=epsg:3035 +no_defs", Some(3035)),
        ("http://www.opengis.net/def/crs/EPSG/0/27700", Some(27700)),
        ("Projection UTM\nZone 12\nDatum NAD83\nUnits METERS\nParameters", Some(26912)),
        (&zone(500_000, ""), Some(32632)),
        (&zone(500_100, r#",AUTHORITY["EPSG","32632"]"#), None),
        ("+proj=moll +lon_0=10 +ellps=intl +units=km", None),
    ] {
        let georef = utm().with_crs(text).unwrap();
        assert_eq!(georef.epsg(), code, "{text}");
        assert_eq!(utm().with_geo_keys(georef.geo_keys().unwrap()).crs(), georef.crs());
        assert_eq!(utm().with_crs(&georef.crs().unwrap()).unwrap(), georef);
    }
    let moll = |meridian| utm().with_crs(&format!("+proj=moll +lon_0={meridian}")).unwrap();
    assert_refused(moll(0).check_same_grid(&moll(10)), "its CRS");
    assert_refused(utm().with_crs(&zone(0, r#",PARAMETER["Tilt",3]"#)).unwrap().projection(), "Tilt");
    for text in ["", "UTM", "EPSG:1", "ESRI:54012", "+proj=utm +zone=12 +tilt=3", "GEOGCS[", &"A[".repeat(100_000)] {
        assert!(utm().with_crs(text).is_err(), "{text}");
    }
}

#[test]
fn cells_are_measured_on_the_ground() {
    let placed = |cols, transform, code| Georef::new(18, cols, transform).unwrap().with_epsg(code).unwrap();
    let globe = placed(36, [-180.0, 10.0, 0.0, 90.0, 0.0, -10.0], 4326);
    // WGS 84's surface is 510,065,621.7 km².
    let all = gridcleave::Mask::from_fn(18, 36, |_| true).unwrap();
    assert!((globe.area_km2(&all.into()).unwrap() - 510_065_621.7).abs() < 0.1);
    let feet = placed(2, [1e6, 3937.0, 0.0, 2e5, 0.0, -3937.0], 2263);
    assert!((feet.cell_km2().unwrap() - 1.44).abs() < 1e-9);
    assert!(
        (feet.spacing_in_metres(&Control::default()).unwrap().length(&[Cell::new(0, 0), Cell::new(0, 1)]) - 1200.0)
            .abs()
            < 1e-9
    );

    let mercator = placed(40, [-20_037_508.0, 1_001_875.4, 0.0, 9e6, 0.0, -1e6], 3857);
    let polar = placed(18, [-9e5, 1e5, 0.0, 9e5, 0.0, -1e5], 3031);
    let maps = [&globe, &mercator, &globe.cropped(0, 30, 18, 12), &polar, &utm()];
    assert_eq!(maps.map(Georef::seam), [Seam::Adjacent, Seam::Adjacent, Seam::None, Seam::None, Seam::None]);
    assert_eq!(placed(37, [-185.0, 10.0, 0.0, 90.0, 0.0, -10.0], 4326).seam(), Seam::Shared);
    assert_eq!(placed(361, [-18_050_000.0, 1e5, 0.0, 9e6, 0.0, -1e6], 54009).seam(), Seam::Ragged);
    assert_eq!(maps[2].cell_at_lonlat(Point::new(-175.0, 85.0)).unwrap(), Cell::new(0, 6));
}
