//! Any map, with its format told from its content or forced.
#![no_main]

use gridcleave_io::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [None, Some(Format::Text), Some(Format::Numbers), Some(Format::Movingai), Some(Format::Screeps)] {
        gridcleave_fuzz::read_and_run(bytes, format);
    }
});
