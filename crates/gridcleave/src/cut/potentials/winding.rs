//! How often a closed chain winds round a cell.

pub(super) struct Winding {
    pub(super) cells: Vec<usize>,
    /// The chain's steps from one row to another, by their upper cells, each with the winding number to its right.
    steps: Vec<(usize, i32)>,
}

impl Winding {
    /// `cells` follow each other, and the first follows the last.
    pub(super) fn new(cells: &[usize]) -> Self {
        let steps = cells.iter().zip(cells.iter().cycle().skip(1)).filter(|(from, to)| from.abs_diff(**to) > 1);
        let mut steps = Vec::from_iter(steps.map(|(&from, &to)| (from.min(to), if from < to { 1 } else { -1 })));
        steps.sort_unstable();
        for place in 1..steps.len() {
            steps[place].1 += steps[place - 1].1;
        }
        Self { cells: cells.to_vec(), steps }
    }

    /// The cell is not on the chain.
    pub(super) fn round(&self, index: usize) -> i32 {
        self.steps[..self.steps.partition_point(|step| step.0 < index)].last().map_or(0, |step| step.1)
    }
}
