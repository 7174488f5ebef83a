//! The text of a region, a CRS or a memory limit, and the rewording of what it is told.
#![no_main]

use gridcleave_fuzz::{as_argument, control, maps};
use gridcleave_io::geo::Georef;
use gridcleave_io::{Map, Settings, Wording};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = as_argument(bytes) else { return };
    _ = gridcleave_io::front::parse_memory(text);
    let globe = Georef::new(6, 12, [-180.0, 30.0, 0.0, 90.0, 0.0, -30.0]).unwrap().with_epsg(4326).unwrap();
    if let Ok(georef) = globe.clone().with_crs(text) {
        let again = globe.clone().with_geo_keys(georef.geo_keys().unwrap());
        assert_eq!(again.crs(), georef.crs());
        let map = Map::blank(6, 12).with_georef(georef).unwrap();
        _ = map.info(&Settings::default().walls("lonlat:-10,-10:20,60+50m").control(control()));
    }
    let globe = Map::blank(6, 12).with_georef(globe).unwrap();
    for map in maps().iter().chain([&globe]) {
        _ = map
            .info(&Settings::default().walls(text).control(control()))
            .map_err(|error| error.worded(Wording::Python));
    }
});
