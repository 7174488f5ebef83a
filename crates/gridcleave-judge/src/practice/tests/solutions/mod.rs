//! Solutions as students write them, right or with one slip. They share nothing with the crate, and the command's
//! tests compile them into a program of their own.

mod iceberg;
mod input;
mod maze;
mod school;

pub(crate) use input::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    Nothing,
    // Any problem.
    /// Numbers a cell by row × N + column.
    StrideOfRows,
    /// Steps from the end of a row to the start of the next.
    WrapsAround,
    /// Has arrays of 100 rows and columns.
    SmallArrays,
    // Mazes.
    OneVisitedArray,
    DepthFirst,
    NeverLeft,
    EndsAsColumnAndRow,
    MustUseEveryBreach,
    BreachesOnlyStraightThrough,
    OneBreachTooMany,
    TenLayers,
    NoWallAfterAWall,
    /// Comes back to a cell only if it has broken no wall at all.
    RemembersOnlyWhetherItBreached,
    // 1420.
    NoReverseArcs,
    NoReverseArcsInCells,
    DepthFirstWithNoReverseArcs,
    CutsSteps,
    CountsOpenSides,
    /// Looks for a cut of one or two cells, and else counts the open sides.
    GivesUpAfterTwo,
    AtMostThree,
    DiagonalEndsTouch,
    EndsTouchOnlyInARow,
    // 2573.
    MeltsInPlace,
    ExactlyTwoPieces,
    CornersJoin,
    LakesDoNotMelt,
    SinksBelowZero,
    VanishingIsSplitting,
    IgnoresLoneCells,
    StopsAfterTenYears,
    RecursesAtMost9000Deep,
}

/// `None` stands for a crash.
pub(crate) fn solve(input: &Input, slip: Slip) -> Option<i64> {
    if slip == Slip::SmallArrays && input.rows.max(input.cols) > 100 {
        return None;
    }
    match input.problem {
        1420 => school::solve(input, slip),
        2573 => iceberg::solve(input, slip),
        _ => maze::solve(input, slip),
    }
}

/// The cells below, to the right, above and to the left.
fn sides(input: &Input, cell: usize, slip: Slip) -> [Option<usize>; 4] {
    let (cols, wraps) = (input.cols, slip == Slip::WrapsAround);
    let within = |next: usize, allowed: bool| if allowed && next < input.cells.len() { Some(next) } else { None };
    [
        within(cell + cols, true),
        within(cell + 1, wraps || cell % cols + 1 < cols),
        within(cell.wrapping_sub(cols), true),
        within(cell.wrapping_sub(1), (wraps || !cell.is_multiple_of(cols)) && slip != Slip::NeverLeft),
    ]
}

/// Where a solution keeps its notes on a cell.
fn number(input: &Input, cell: usize, slip: Slip) -> usize {
    if slip == Slip::StrideOfRows { cell / input.cols * input.rows + cell % input.cols } else { cell }
}
