//! The files beside a map: the same bytes as its `.aux.xml`, its world file and its `.prj`.
#![no_main]

use std::sync::LazyLock;

use gridcleave_io::{Map, ReadOptions};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("map.csv"), "1,2\n3,4\n").unwrap();
    std::fs::write(folder.path().join("map.asc"), "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n5\n")
        .unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = |name| FOLDER.path().join(name);
    for name in ["map.csv.aux.xml", "map.wld", "map.prj"] {
        std::fs::write(file(name), bytes).unwrap();
    }
    let options = ReadOptions::default().control(gridcleave_fuzz::control());
    _ = Map::read(file("map.asc"), &options);
    _ = Map::read_tiles([file("map.csv"), file("map.asc")], &options.crs("EPSG:32631".to_owned()));
});
