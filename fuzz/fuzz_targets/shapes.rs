//! Files of shapes and lists of points, packed or not: what `info` says of them, and the cells that they name.
#![no_main]

use gridcleave_fuzz::{control, maps, with_file};
use gridcleave_io::{Contents, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| with_file(bytes, |name| {
    _ = Contents::of(name, &control());
    for part in [name.to_owned(), format!("{name}@name!=a+1")] {
        _ = maps()[1].info(&Settings::default().walls(part).control(control()));
    }
}));
