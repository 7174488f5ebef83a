//! What the fuzz targets share. Any input may be refused; none may panic, hang, or outgrow the limit on memory.

use std::io::{Seek, Write};
use std::sync::LazyLock;

use gridcleave::{Breaches, Control, Raster, Rule};
use gridcleave_io::geo::Georef;
use gridcleave_io::{CutRequest, Format, Grid, Map, MeltRequest, ReadOptions, RouteRequest, Settings};
use tempfile::NamedTempFile;

pub fn control() -> Control {
    Control::default().max_memory(8 << 20).threads(1)
}

/// Reads a map, and runs every job on it if it is small.
pub fn read_and_run(bytes: &[u8], format: Option<Format>) {
    let Ok(map) = Map::from_bytes(bytes, &ReadOptions::default().format(format).control(control())) else { return };
    if map.rows() * map.cols() > 4000 {
        return;
    }
    _ = map.info(&Settings::default()).map(|info| info.to_json());
    for rule in [Rule::Exposure, Rule::Flood, Rule::Level] {
        _ = map.melt(&MeltRequest::default().rule(rule).control(control())).map(|answer| answer.to_json());
    }
    let Ok(grid) = Grid::new(&map, &Settings::default()) else { return };
    _ = grid.cells(&"xy:1,1".into());
    _ = grid.cells(&"lonlat:10,47".into());
    let route = RouteRequest::default().source("top").target("bottom").breaches(Breaches::AtMost(1));
    _ = grid.route(&route.control(control())).map(|answer| answer.to_json());
    _ = grid
        .cut(&CutRequest::default().source("0,0").target("right").control(control()))
        .map(|answer| answer.to_json());
}

/// Small maps to resolve things against: of symbols, of bare values, and of values in UTM.
pub fn maps() -> &'static [Map<'static>] {
    static MAPS: LazyLock<Vec<Map<'static>>> = LazyLock::new(|| {
        let text = Map::from_bytes(b"S.#a\n5X.T\n", &ReadOptions::default()).unwrap();
        let values = Map::from(Raster::new(9, 9, Vec::from_iter((0..81).map(|cell| cell as f32 / 2.0))).unwrap());
        let georef = Georef::new(9, 9, [0.0, 1e5, 0.0, 9e5, 0.0, -1e5]).unwrap().with_epsg(32631).unwrap();
        vec![text, values.clone().with_georef(georef).unwrap(), values]
    });
    &MAPS
}

/// Calls `work` with the name of a file that holds these bytes.
pub fn with_file(bytes: &[u8], work: impl FnOnce(&str)) {
    static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());
    let mut file = FILE.as_file();
    file.rewind().and_then(|()| file.write_all(bytes)).and_then(|()| file.set_len(bytes.len() as u64)).unwrap();
    work(FILE.path().to_str().unwrap());
}

/// The bytes as text, unless that could name a file outside the working folder.
pub fn as_argument(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes).ok().filter(|text| !text.contains(['/', '\\']))
}
