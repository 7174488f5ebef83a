//! The inputs of a test, in order: edge cases, small ones, middling ones, strips, and the greatest.
//!
//! Starting a program may take a tenth of a second, so there are only a few hundred, and they have to be telling. Plain
//! random maps are mixed with shapes that set a known trap, and with maps that are bred by hill climbing until their
//! answer hangs on nearly every cell. Those catch the slips that nobody foresaw.

mod icebergs;
mod mazes;
mod schools;
mod shapes;

use fastrand::Rng;

use super::board::{Board, SMALL, sides};
use crate::Problem;

const SMALL_INPUTS: usize = 300;
const MIDDLING_INPUTS: usize = 40;
const STRIPS: usize = 8;

/// How one problem's inputs are made. What comes out need not be legal.
struct Recipes {
    /// Drawings, which [`shapes::drawn`] reads.
    edge_cases: &'static [&'static str],
    /// Takes the rows and the columns.
    any_size: fn(Problem, usize, usize, &mut Rng) -> Board,
    /// The longest side of a middling input.
    middling_side: usize,
    greatest: &'static [fn(Problem, &mut Rng) -> Board],
}

/// Each input depends only on the seed and its own index.
pub(super) struct Inputs {
    problem: Problem,
    seed: u64,
    recipes: &'static Recipes,
    edge_cases: Vec<Board>,
}

impl Inputs {
    pub(super) fn new(problem: Problem, seed: u64) -> Self {
        let recipes = match problem {
            Problem::Maze | Problem::CornerMaze => &mazes::ONE_BREACH,
            Problem::BudgetMaze => &mazes::MANY_BREACHES,
            Problem::School => &schools::RECIPES,
            Problem::Iceberg => &icebergs::RECIPES,
        };
        let mut edge_cases = Vec::new();
        for board in recipes.edge_cases.iter().map(|drawing| shapes::drawn(problem, drawing)) {
            for board in [board.clone(), shapes::transposed(&board)].into_iter().filter_map(Board::legal) {
                if !edge_cases.contains(&board) {
                    edge_cases.push(board);
                }
            }
        }
        Self { problem, seed: Rng::with_seed(seed).u64(..), recipes, edge_cases }
    }

    pub(super) fn count(&self) -> usize {
        self.edge_cases.len() + SMALL_INPUTS + MIDDLING_INPUTS + STRIPS + self.recipes.greatest.len()
    }

    pub(super) fn get(&self, index: usize) -> Board {
        let Some(index) = index.checked_sub(self.edge_cases.len()) else { return self.edge_cases[index].clone() };
        let Some(middling) = index.checked_sub(SMALL_INPUTS) else { return self.small(index) };
        let Some(strip) = middling.checked_sub(MIDDLING_INPUTS) else { return self.middling(middling) };
        strip.checked_sub(STRIPS).map_or_else(|| self.strip(strip), |index| self.greatest(index))
    }

    /// Small inputs beyond those of the test, without end.
    pub(super) fn spare(&self, index: usize) -> Board {
        self.small(SMALL_INPUTS + index)
    }

    /// One of the greatest inputs, chosen by the seed.
    pub(super) fn any_greatest(&self) -> Board {
        self.greatest(Rng::with_seed(self.seed).usize(..self.recipes.greatest.len()))
    }

    /// The first are tiny. Most are nearly square, since traps need room both ways.
    fn small(&self, index: usize) -> Board {
        let least = *sides(self.problem).start();
        let most_cells = SMALL.min(least * least + 4 + index);
        self.sized([0, index], |rng| {
            let square = most_cells.isqrt();
            let short = rng.usize(least..=square).max(rng.usize(least..=square)).max(rng.usize(least..=square));
            let longest = most_cells / short;
            (short, rng.usize(short..=longest).max(rng.usize(short..=longest)))
        })
    }

    fn middling(&self, index: usize) -> Board {
        let growth = ((index + 1) as f64 / MIDDLING_INPUTS as f64).powi(3);
        let long = 10 + (growth * (self.recipes.middling_side - 10) as f64) as usize;
        self.sized([1, index], |rng| (rng.usize(long / 2..=long), long))
    }

    /// As long as can be, and narrow.
    fn strip(&self, index: usize) -> Board {
        let (least, most) = sides(self.problem).into_inner();
        let shape = (least + [0, 1, 2, 5][index / 2], most);
        let board = self.sized([2, index], |_| shape);
        if (board.rows == most) == index.is_multiple_of(2) { board } else { shapes::transposed(&board) }
    }

    fn greatest(&self, index: usize) -> Board {
        self.first_legal([3, index], |rng| self.recipes.greatest[index](self.problem, rng))
    }

    fn sized(&self, key: [usize; 2], shape: impl Fn(&mut Rng) -> (usize, usize)) -> Board {
        self.first_legal(key, |rng| {
            let (short, long) = shape(rng);
            let (rows, cols) = if rng.bool() { (short, long) } else { (long, short) };
            shapes::turned((self.recipes.any_size)(self.problem, rows, cols, rng), rng)
        })
    }

    fn first_legal(&self, [stage, index]: [usize; 2], make: impl Fn(&mut Rng) -> Board) -> Board {
        let mut rng = Rng::with_seed(self.seed ^ ((stage as u64) << 32 | index as u64)).fork();
        loop {
            if let Some(board) = make(&mut rng).legal() {
                return board;
            }
        }
    }
}
