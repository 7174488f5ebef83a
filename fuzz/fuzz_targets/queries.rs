//! Files of queries. What is read must lie on the map.
#![no_main]

use gridcleave_io::{Grid, Map, RouteRequest, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let grid = Grid::new(&Map::blank(9, 12), &Settings::default()).unwrap();
    if let Ok(queries) = grid.parse_queries(bytes) {
        grid.routes(&queries.pairs, &RouteRequest::default().control(gridcleave_fuzz::control())).unwrap();
    }
});
