//! Tables of costs, inline and from a file.
#![no_main]

use gridcleave_fuzz::{as_argument, control, maps, with_file};
use gridcleave_io::{Costs, Grid, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| with_file(bytes, |name| {
    for costs in as_argument(bytes).into_iter().chain([name]).filter_map(|text| text.parse::<Costs>().ok()) {
        for map in maps() {
            _ = Grid::new(map, &Settings::default().costs(costs.clone()).control(control()));
        }
    }
}));
