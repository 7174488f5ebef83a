//! Tiles of a flood, put together as their documentation says, against the simulation of the whole.

use super::*;

struct Tile {
    corner: Cell,
    heights: Raster<'static>,
    options: MeltOptions,
}

/// A cell on a tile's edge.
struct Shore {
    cell: Cell,
    tile: usize,
    basin: usize,
    height: f64,
}

fn tiles(case: &Case, (high, wide): (usize, usize)) -> Vec<Tile> {
    let tile = |corner: Cell| {
        let (rows, cols) = (high.min(case.shape.0 - corner.row), wide.min(case.shape.1 - corner.col));
        let placed = |cell: Cell| Cell::new(corner.row + cell.row, corner.col + cell.col);
        let heights = Vec::from_iter(all_cells((rows, cols)).map(|cell| case.heights[case.at(placed(cell))]));
        let mut options = MeltOptions::default().connectivity(case.options.connectivity);
        if let Some(sea) = &case.sea {
            options = options.sea(Mask::from_fn(rows, cols, |cell| sea.contains(placed(cell))).unwrap());
        }
        Tile { corner, heights: Raster::new(rows, cols, heights).unwrap(), options }
    };
    all_cells(case.shape).filter(|cell| cell.row % high == 0 && cell.col % wide == 0).map(tile).collect()
}

/// The tiles' edge cells and spills, with the basins numbered through all tiles.
fn first_pass(tiles: &[Tile]) -> (Vec<Shore>, Vec<(usize, usize, f64)>) {
    let (mut shores, mut spills, mut known) = (Vec::new(), Vec::new(), 0);
    for (tile, Tile { corner, heights, options }) in tiles.iter().enumerate() {
        let found = tile_spills(heights, options).unwrap();
        let basins = found.edges.iter().flatten().flatten().max().map_or(0, |&last| last as usize);
        assert!(found.spills.len() <= basins);
        let number = |basin: u32| if basin == 0 { 0 } else { known + basin as usize };
        spills.extend(found.spills.iter().map(|&(one, other, level)| (number(one), number(other), level)));
        for (side, edge) in found.edges.iter().enumerate() {
            for (nth, basin) in edge.iter().enumerate().filter_map(|(nth, basin)| Some((nth, number((*basin)?)))) {
                let (row, col) = [(0, nth), (heights.rows() - 1, nth), (nth, 0), (nth, heights.cols() - 1)][side];
                let height = heights.get(Cell::new(row, col)).unwrap_or(f64::NEG_INFINITY);
                shores.push(Shore { cell: Cell::new(corner.row + row, corner.col + col), tile, basin, height });
            }
        }
        known += basins;
    }
    (shores, spills)
}

fn levels(case: &Case, shores: &[Shore], mut spills: Vec<(usize, usize, f64)>) -> Vec<f64> {
    let springs = case.springs();
    for shore @ Shore { cell, .. } in shores {
        let touching = Vec::from_iter(neighbours(*cell, case.shape, !case.diagonals()));
        let across = shores.iter().filter(|other| other.tile != shore.tile && touching.contains(&other.cell));
        spills.extend(across.map(|other| (shore.basin, other.basin, shore.height.max(other.height))));
        if case.sea.is_none() && springs.contains(cell) {
            spills.push((0, shore.basin, shore.height));
        }
    }
    let mut levels = vec![f64::INFINITY; shores.len() + 1];
    levels[0] = f64::NEG_INFINITY;
    loop {
        let before = levels.clone();
        for &(one, other, level) in &spills {
            levels[one] = levels[one].min(levels[other].max(level));
            levels[other] = levels[other].min(levels[one].max(level));
        }
        if levels == before {
            return levels;
        }
    }
}

#[test]
fn tiles_put_together_equal_the_whole() {
    for seed in seeds(5000) {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng, if seed % 20 == 0 { 22 } else { 10 });
        if case.options.rule != Rule::Flood || !case.lattice.is_flat() {
            continue;
        }
        let (tiles, loss) = (tiles(&case, (rng.usize(1..12), rng.usize(1..12))), case.loss());
        let (shores, spills) = first_pass(&tiles);
        let levels = levels(&case, &shores, spills);
        for (tile, Tile { corner, heights, options }) in tiles.iter().enumerate() {
            let inlet = |shore: &Shore| {
                (Cell::new(shore.cell.row - corner.row, shore.cell.col - corner.col), levels[shore.basin])
            };
            let inlets = Vec::from_iter(shores.iter().filter(|shore| shore.tile == tile).map(inlet));
            let ours = flood_tile(heights, &inlets, options).unwrap();
            for cell in all_cells(heights.shape()) {
                let expected = loss[case.at(Cell::new(corner.row + cell.row, corner.col + cell.col))];
                assert_eq!(ours.get(cell), Some(expected).filter(|time| !time.is_nan()), "seed {seed}");
            }
        }
    }
}
