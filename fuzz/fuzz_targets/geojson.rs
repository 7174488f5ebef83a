//! Regions from files, GeoJSON above all.
#![no_main]

use gridcleave_fuzz::{control, maps, with_file};
use gridcleave_io::Settings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| with_file(bytes, |name| {
    for map in maps() {
        _ = map.info(&Settings::default().walls(name).control(control()));
    }
}));
