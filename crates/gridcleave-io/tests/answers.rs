//! What a program can read back from errors and answers.

use std::error::Error as _;

use gridcleave_io::front::LazyGrid;
use gridcleave_io::gridcleave::{Argument, Cell, Rule};
use gridcleave_io::{Grid, Map, MeltRequest, ReadOptions, Settings};

fn map(text: &str) -> Map<'static> {
    Map::from_bytes(text.as_bytes(), &ReadOptions::default()).unwrap()
}

#[test]
fn an_error_keeps_its_cell_argument_and_source() {
    let error = Grid::new(&map("2 3\n4 -5\n"), &Settings::default()).unwrap_err();
    assert_eq!((error.cell(), error.argument()), (Some(Cell::new(1, 1)), Some(Argument::Costs)));
    assert!(error.source().unwrap().is::<gridcleave_io::gridcleave::Error>());
    let error = Map::read("no-such-map.txt", &ReadOptions::default()).unwrap_err();
    assert!(error.source().unwrap().is::<std::io::Error>());
}

#[test]
fn a_coast_with_walls_neither_melts_nor_makes_a_grid() {
    let lazy = LazyGrid::new(map("9 -2 9"), Settings::default().walls("0,0")).unwrap();
    let refusal = lazy.melt(MeltRequest::default().rule(Rule::Level).start(-3.0)).unwrap_err();
    assert!(refusal.to_string().contains("mean nothing to a melt"));
    assert_eq!(lazy.grid().unwrap_err().cell(), Some(Cell::new(0, 1)));
}
