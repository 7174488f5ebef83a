//! The headers that are files of their own: the same bytes as a `.hdr`, a `.grd` and a shapefile's `.dbf`.
#![no_main]

use std::sync::LazyLock;

use gridcleave_fuzz::{control, maps};
use gridcleave_io::{Map, ReadOptions, Settings};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    for name in ["map.bil", "map.gri"] {
        std::fs::write(folder.path().join(name), Vec::from_iter(0..140u8)).unwrap();
    }
    std::fs::write(folder.path().join("map.shp"), include_bytes!("../../tests/cases/inputs/dos.shp")).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = |name| FOLDER.path().join(name);
    for name in ["map.hdr", "map.grd", "map.dbf"] {
        std::fs::write(file(name), bytes).unwrap();
    }
    for (name, band) in [("map.bil", 1), ("map.bil", 2), ("map.grd", 1), ("map.grd", 2)] {
        _ = Map::read(file(name), &ReadOptions::default().band(band).control(control()));
    }
    let named = format!("{}@name=a", file("map.shp").display());
    _ = maps()[0].info(&Settings::default().walls(named).control(control()));
});
