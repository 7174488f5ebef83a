//! Races the cut that seals the middle of a Screeps room from its exits against a textbook Dinic, in every room of
//! the default world that has a controller. Each racer goes from the room's digits to the number of cells to block.
//!
//! Run it with `cargo bench -p gridcleave-benchmarks --bench screeps`.

#[path = "../../../crates/gridcleave-judge/benches/judge/dinic.rs"]
mod dinic;

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::path::Path;

use gridcleave::{Cell, Connectivity, CutOptions, Mask, Terrain};
use gridcleave_benchmarks::{data, median_ms};
use gridcleave_io::{CutRequest, Grid, Map, ReadOptions, Settings};

const SIDE: usize = 50;
const LAST: usize = SIDE - 1;
/// The source's rows, and its columns.
const MIDDLE: RangeInclusive<usize> = 20..=30;
const ROOMS: usize = 72;
const CELLS_IN_ALL: usize = 1564;

fn read_rooms(path: &Path) -> Vec<String> {
    let bytes = std::fs::read(path).expect("the world can be read");
    let world: serde_json::Value = serde_json::from_slice(&bytes).expect("the world is JSON");
    let rooms = world["rooms"].as_array().expect("the world has rooms").iter();
    rooms
        .filter(|room| room["objects"].as_array().into_iter().flatten().any(|object| object["type"] == "controller"))
        .map(|room| room["terrain"].as_str().expect("a room has a terrain").to_owned())
        .collect()
}

/// Each open cell is an entrance and an exit, with an arc between them that is narrow if the cell may be blocked.
fn textbook(digits: &[u8]) -> usize {
    const WIDE: i32 = 1 << 20;
    let (source, sink) = (2 * SIDE * SIDE, 2 * SIDE * SIDE + 1);
    let is_open = |cell: usize| digits[cell] & 1 == 0;
    let is_exit = |cell: usize| [cell / SIDE, cell % SIDE].iter().any(|&line| line == 0 || line == LAST);
    let mut network = dinic::Network::new(sink + 1);
    for cell in (0..SIDE * SIDE).filter(|&cell| is_open(cell)) {
        if is_exit(cell) {
            network.add(2 * cell, sink, WIDE);
            continue;
        }
        let mut is_fixed = MIDDLE.contains(&(cell / SIDE)) && MIDDLE.contains(&(cell % SIDE));
        if is_fixed {
            network.add(source, 2 * cell + 1, WIDE);
        }
        let (above, below) = (cell - SIDE, cell + SIDE);
        for next in [above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1] {
            if is_open(next) {
                network.add(2 * cell + 1, 2 * next, WIDE);
                is_fixed |= is_exit(next);
            }
        }
        network.add(2 * cell, 2 * cell + 1, if is_fixed { WIDE } else { 1 });
    }
    network.max_flow(source, sink) as usize
}

#[derive(Clone, Copy)]
enum Question {
    Plain,
    Protect,
    Tradeoff,
}

/// Builds the masks and the terrain with the core crate alone.
fn with_terrain(digits: &[u8], question: Question) -> gridcleave::Result<usize> {
    let walls = Mask::from_slice(SIDE, SIDE, &Vec::from_iter(digits.iter().map(|digit| digit & 1)))?;
    let terrain = Terrain::builder(SIDE, SIDE).walls(&walls).connectivity(Connectivity::Eight).build()?;
    let (mut source, mut exits) = (Mask::new(SIDE, SIDE)?, Mask::new(SIDE, SIDE)?);
    source.insert_rect(Cell::new(*MIDDLE.start(), *MIDDLE.start()), Cell::new(*MIDDLE.end(), *MIDDLE.end()))?;
    for line in [0, LAST] {
        exits.insert_rect(Cell::new(line, 0), Cell::new(line, LAST))?;
        exits.insert_rect(Cell::new(0, line), Cell::new(LAST, line))?;
    }
    exits.subtract(&walls)?;
    let options = CutOptions::default().no_build(exits.grown(1));
    let (source, options) = match question {
        Question::Plain => (source, options),
        Question::Protect => (Mask::new(SIDE, SIDE)?, options.protect(source)),
        Question::Tradeoff => (source, options.tradeoff(true)),
    };
    Ok(terrain.cut(&source.into(), &exits.into(), &options)?.cells().len())
}

/// Reads the room as the command does, which also tells its format and prepares it for routes.
fn with_grid(digits: &[u8]) -> gridcleave_io::Result<usize> {
    let grid = Grid::from_map(Map::from_bytes(digits, &ReadOptions::default())?, &Settings::default())?;
    Ok(grid.cut(&CutRequest::default().source("20,20:30,30"))?.cells.len())
}

fn main() {
    let Some(folder) = data("screeps") else { return };
    let rooms = read_rooms(&folder.join("default-world.json"));
    assert_eq!(rooms.len(), ROOMS);
    let expected = Vec::from_iter(rooms.iter().map(|room| textbook(room.as_bytes())));
    assert_eq!(expected.iter().sum::<usize>(), CELLS_IN_ALL);
    let each_us = |count_cells: &dyn Fn(&[u8]) -> usize| {
        let all = || {
            for (place, room) in rooms.iter().enumerate() {
                assert_eq!(count_cells(black_box(room.as_bytes())), expected[place], "the cuts of room {place} differ");
            }
        };
        median_ms(all) * 1e3 / ROOMS as f64
    };

    let theirs = each_us(&textbook);
    println!("Microseconds a room, over {ROOMS} rooms whose cuts have {CELLS_IN_ALL} cells in all.\n");
    println!("| Call, construction included | gridcleave | Textbook Dinic | Ratio (target 25×) |");
    println!("|---|--:|--:|--:|");
    let print_row = |call: &str, ours: f64| println!("| `{call}` | {ours:.1} | {theirs:.0} | {:.1}× |", theirs / ours);
    let ask = |digits: &[u8], question| with_terrain(digits, question).expect("the question is sound");
    let plain = each_us(&|digits| ask(digits, Question::Plain));
    print_row("Terrain::cut", plain);
    print_row("Grid::cut", each_us(&|digits| with_grid(digits).expect("the room is sound")));

    println!("\n| Option | gridcleave | Times the plain cut | At most |\n|---|--:|--:|--:|");
    for (name, question, most) in [("protect", Question::Protect, 2), ("tradeoff", Question::Tradeoff, 20)] {
        let all = || rooms.iter().for_each(|room| _ = black_box(ask(room.as_bytes(), question)));
        let ours = median_ms(all) * 1e3 / ROOMS as f64;
        println!("| `{name}` | {ours:.1} | {:.1}× | {most}× |", ours / plain);
    }
}
