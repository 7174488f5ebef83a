//! GeoTIFF.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridcleave_fuzz::read_and_run(bytes, Some(gridcleave_io::Format::Geotiff)));
