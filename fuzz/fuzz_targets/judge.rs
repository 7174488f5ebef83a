//! The judge's inputs. A byte-order mark sends an input the tolerant way, which must agree with the fast one.
#![no_main]

use gridcleave_judge::{Problem, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for problem in [Problem::Maze, Problem::School, Problem::Iceberg] {
        let Ok(puzzle) = Puzzle::parse(problem, bytes) else { continue };
        if bytes.is_ascii() {
            assert_eq!(Puzzle::parse(problem, &[b"\xEF\xBB\xBF", bytes].concat()).unwrap(), puzzle);
        }
        _ = puzzle.answer(&gridcleave_fuzz::control());
    }
});
