//! Maps that are one very long way, whose answers can be counted. Recursion or quadratic work would not get through.

use gridcleave::{
    Breaches, Cell, Connectivity, CutOptions, Mask, MeltOptions, Raster, RouteOptions, Rule, Target, Terrain, melt,
};

/// Checks every job on a way of this many cells, which begins at the top left. Under side steps it has no shortcut.
fn check(walls: &Mask, end: Cell, cells: usize) {
    let (rows, cols) = (walls.rows(), walls.cols());
    let (source, target) = ((0, 0).into(), end.into());
    let costs = Raster::new(rows, cols, vec![3u8; rows * cols]).unwrap();
    let terrain = Terrain::builder(rows, cols).walls(walls).costs(&costs).build().unwrap();
    let length = 3.0 * (cells - 1) as f64;
    for breaches in [Breaches::AtMost(0), Breaches::Fewest] {
        let route = terrain.route(&source, &target, &RouteOptions::default().breaches(breaches)).unwrap();
        assert_eq!((route.cost(), route.path().len()), (Some(length), cells));
    }
    assert_eq!(terrain.field(&source, &RouteOptions::default()).unwrap().costs()[end.row * cols + end.col], length);

    let strict = Terrain::builder(rows, cols).walls(walls).connectivity(Connectivity::EightStrict).build().unwrap();
    assert_eq!(strict.route(&source, &target, &RouteOptions::default()).unwrap().steps(), cells - 1);

    let target = Target::from(end);
    assert_eq!(terrain.cut(&source, &target, &CutOptions::default()).unwrap().cost(), Some(3.0));
    let cut = terrain.cut(&source, &target, &CutOptions::default().proof(true).chokepoints(true)).unwrap();
    assert_eq!(
        (cut.proof_paths().unwrap().next().unwrap().path.len(), cut.chokepoints().unwrap().len()),
        (cells, cells - 2)
    );

    let heights = Raster::new(rows, cols, Vec::from_iter(walls.to_bools().into_iter().map(|wall| u8::from(!wall))));
    for rule in [Rule::Exposure, Rule::Flood, Rule::Level] {
        let story = melt(heights.as_ref().unwrap(), &MeltOptions::default().rule(rule)).unwrap();
        let roots = story.lineage().filter(|piece| piece.parent.is_none());
        assert_eq!(Vec::from_iter(roots.map(|piece| piece.area)), [cells]);
    }
}

#[test]
fn a_corridor() {
    let cells = 1_000_000;
    check(&Mask::new(1, cells).unwrap(), Cell::new(0, cells - 1), cells);
    check(&Mask::new(cells / 4, 1).unwrap(), Cell::new(cells / 4 - 1, 0), cells / 4);
}

#[test]
fn a_serpent() {
    let (rows, cols) = (801, 600);
    let is_gap = |cell: Cell| cell.col == if cell.row % 4 == 1 { cols - 1 } else { 0 };
    let walls = Mask::from_fn(rows, cols, |cell| cell.row % 2 == 1 && !is_gap(cell)).unwrap();
    check(&walls, Cell::new(rows - 1, cols - 1), rows * cols - walls.count());
}
