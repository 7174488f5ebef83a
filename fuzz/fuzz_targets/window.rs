//! A window of any map, which must be that part of the whole. The first four bytes choose it.
#![no_main]

use gridcleave::Cell;
use gridcleave_io::{Map, ReadOptions};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((corners, bytes)) = input.split_first_chunk::<4>() else { return };
    let [top, left, height, width] = corners.map(|number| usize::from(number % 32));
    // What is far below the other values depends on the window.
    let options = ReadOptions::default().nodata(f64::NAN).control(gridcleave_fuzz::control());
    let window = format!("{top},{left}:{},{}", top + height, left + width);
    let part = Map::from_bytes(bytes, &options.clone().window(window));
    let (Ok(part), Ok(whole)) = (part, Map::from_bytes(bytes, &options)) else { return };
    let (part, whole) = (part.values().unwrap(), whole.values().unwrap());
    for (row, col) in (0..part.rows()).flat_map(|row| (0..part.cols()).map(move |col| (row, col))) {
        assert_eq!(part.get(Cell::new(row, col)), whole.get(Cell::new(top + row, left + col)));
    }
});
