//! Regions and sites from files: GeoJSON, shapefiles, tables of points, and the `.prj` and `.dbf` beside a shapefile.
#![no_main]

use std::sync::LazyLock;

use gridcleave_fuzz::{control, maps};
use gridcleave_io::geo::Georef;
use gridcleave_io::{Grid, Map, NetworkRequest, Settings, Sites};
use tempfile::TempDir;

/// A map with a pole and the edge of the earth on it.
static POLAR: LazyLock<Map<'static>> = LazyLock::new(|| {
    let georef = Georef::new(9, 9, [-7.2e6, 1.6e6, 0.0, 7.2e6, 0.0, -1.6e6]).unwrap();
    Map::blank(9, 9).with_georef(georef.with_crs("+proj=ortho +lat_0=60 +R=6371000").unwrap()).unwrap()
});

// The input is the content of up to four files, with four tildes between them.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    let (path, mut rest) = (FOLDER.path().join("a.shp"), Some(bytes));
    for path in ["shp", "dbf", "prj", "shx"].map(|extension| path.with_extension(extension)) {
        let Some(bytes) = rest else {
            _ = std::fs::remove_file(path);
            continue;
        };
        let end = bytes.windows(4).position(|mark| mark == b"~~~~");
        std::fs::write(path, &bytes[..end.unwrap_or(bytes.len())]).unwrap();
        rest = end.map(|end| &bytes[end + 4..]);
    }
    let name = path.to_str().unwrap();
    for map in maps()[1..].iter().chain([&*POLAR]) {
        _ = map.info(&Settings::default().walls(name).control(control()));
    }
    _ = maps()[0].info(&Settings::default().walls(format!("{name}@name=a,7")).control(control()));
    let grid = Grid::new(&maps()[1], &Settings::default()).unwrap();
    _ = grid.network(&NetworkRequest::default().sites(Sites::file(path)).control(control()));
});
