//! The text of a region or a memory limit, and the rewording of what it is told.
#![no_main]

use gridcleave_fuzz::{as_argument, control, maps};
use gridcleave_io::{Settings, Wording};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = as_argument(bytes) else { return };
    _ = gridcleave_io::parse_memory(text);
    for map in maps() {
        if let Err(error) = map.info(&Settings::default().walls(text).control(control())) {
            Wording::Python.apply(&error.to_string());
        }
    }
});
